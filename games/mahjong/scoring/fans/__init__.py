"""The fans of Mahjong Competition Rules (国标麻将): which of them a win has, and what they come to."""
