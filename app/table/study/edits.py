"""Adding a piece to a field and taking one out, so that the other items keep their meaning."""

from paiju.games.pieces import Item, Piece


def with_piece(
    items: list[Item], place: int, piece: Piece, is_list: bool, opens: bool, fills: bool
) -> list[Item]:
    """In the item at that place, or in a new one after it if the piece `opens` one or cannot join it.

    A card comes after an item such as a pass, unless it `fills` that item.
    """
    if not items:
        return [[piece]]
    item = items[place]
    if not is_list:
        item = [] if piece.role == "alone" else item
    elif opens or _starts_item(item, piece, fills):
        return [*items[: place + 1], [piece], *items[place + 1 :]]
    kept = [each for each in item if each.role != "alone" and not each.role == piece.role == "after"]
    end = len(kept) - sum(each.role == "after" for each in kept)
    return [*items[:place], [*kept[:end], piece, *kept[end:]], *items[place + 1 :]]


def _starts_item(item: Item, piece: Piece, fills: bool) -> bool:
    roles = {each.role for each in item}
    if piece.role in ("word", "alone"):
        return roles != {"seat"}
    return piece.role == "seat" or ("alone" in roles and not fills)


def without_piece(items: list[Item], place: int, piece: int, filler: Piece | None) -> list[Item]:
    """With a `filler`, an item's place tells whose it is, so its last card leaves that behind."""
    taken, left = items[place][piece], [*items[place][:piece], *items[place][piece + 1 :]]
    if not left and filler and taken.role == "card":
        left = [filler]
    return [*items[:place], *([left] if left else []), *items[place + 1 :]]
