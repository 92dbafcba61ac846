"""Reviews of many games at once: an event, or a folder of records."""
