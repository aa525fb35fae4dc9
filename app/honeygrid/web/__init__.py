"""The Flask app: pages, and the JSON API that they and curl use."""
