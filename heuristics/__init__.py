"""What looks good without search: rule-based policies and hand evaluation."""
