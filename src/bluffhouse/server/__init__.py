"""The HTTP API and the page. `docs/http.md` has the routes, and `docs/architecture.md` the design."""
