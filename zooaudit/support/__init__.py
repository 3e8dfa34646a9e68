"""What knows nothing of benchmarks: threads, processes, progress, arrays, and where the bundled files are."""
