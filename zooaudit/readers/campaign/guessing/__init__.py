"""What `init` learns from the tables in a folder, to write a first campaign.toml. No figure depends on it."""
