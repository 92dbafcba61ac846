"""What is best with cards hidden: determinized Monte-Carlo tree search."""
