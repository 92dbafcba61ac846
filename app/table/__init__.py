"""The browser table. Its routes serve its own page, and are no public interface."""
