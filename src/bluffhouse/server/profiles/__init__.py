"""People over many evenings: their results, ratings and practice. No web or database library."""
