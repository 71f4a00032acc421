"""The public functions and the HTTP client."""
