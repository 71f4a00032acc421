"""The HTTP applications, authentication and authorisation."""
