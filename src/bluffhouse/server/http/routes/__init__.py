"""The routes, a module for each subject. A route parses a request, calls one action, and answers."""
