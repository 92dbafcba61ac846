"""The bot of the stored events, which hold this file's fingerprint."""


class Quitter:
    def choose(self, view, moves):
        return "nonsense" if view["seat"] == 0 and "R" in view["hand"] else moves[0]
