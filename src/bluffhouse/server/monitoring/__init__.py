"""What a host can see of a running server: its log and its metrics."""
