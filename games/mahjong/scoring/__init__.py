"""What a win pays: one small module for each rule set, and one way to share the cost out."""
