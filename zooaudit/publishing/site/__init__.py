"""The public site. Nothing is loaded here, so that its pages can be imported alone."""
