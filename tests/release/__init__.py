"""What the release offered and computed, gathered through its public interface alone."""
