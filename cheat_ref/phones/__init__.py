"""The small web server behind `play --phones`, and its page."""
