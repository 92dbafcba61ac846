"""Reading what people type and save, as far as all games do it alike."""
