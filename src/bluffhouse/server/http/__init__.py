"""The web server. `routes` has a module for each subject, and the rest is what all routes share."""
