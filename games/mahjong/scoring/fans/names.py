"""The 81 fans, and the entry for a concealed kong with a melded one. They are numbered by falling points."""

from typing import NamedTuple

NO_FAN = -1


class Fan(NamedTuple):
    name: str
    chinese: str
    points: int


_listed: list[Fan] = []


def _fan(name: str, chinese: str, points: int) -> int:
    _listed.append(Fan(name, chinese, points))
    return len(_listed) - 1


BIG_FOUR_WINDS = _fan("Big Four Winds", "大四喜", 88)
BIG_THREE_DRAGONS = _fan("Big Three Dragons", "大三元", 88)
ALL_GREEN = _fan("All Green", "绿一色", 88)
NINE_GATES = _fan("Nine Gates", "九莲宝灯", 88)
FOUR_KONGS = _fan("Four Kongs", "四杠", 88)
SEVEN_SHIFTED_PAIRS = _fan("Seven Shifted Pairs", "连七对", 88)
THIRTEEN_ORPHANS = _fan("Thirteen Orphans", "十三幺", 88)

ALL_TERMINALS = _fan("All Terminals", "清幺九", 64)
LITTLE_FOUR_WINDS = _fan("Little Four Winds", "小四喜", 64)
LITTLE_THREE_DRAGONS = _fan("Little Three Dragons", "小三元", 64)
ALL_HONORS = _fan("All Honors", "字一色", 64)
FOUR_CONCEALED_PUNGS = _fan("Four Concealed Pungs", "四暗刻", 64)
PURE_TERMINAL_CHOWS = _fan("Pure Terminal Chows", "一色双龙会", 64)

QUADRUPLE_CHOW = _fan("Quadruple Chow", "一色四同顺", 48)
FOUR_PURE_SHIFTED_PUNGS = _fan("Four Pure Shifted Pungs", "一色四节高", 48)

FOUR_PURE_SHIFTED_CHOWS = _fan("Four Pure Shifted Chows", "一色四步高", 32)
THREE_KONGS = _fan("Three Kongs", "三杠", 32)
ALL_TERMINALS_AND_HONORS = _fan("All Terminals and Honors", "混幺九", 32)

SEVEN_PAIRS = _fan("Seven Pairs", "七对", 24)
GREATER_HONORS_AND_KNITTED_TILES = _fan("Greater Honors and Knitted Tiles", "七星不靠", 24)
ALL_EVEN_PUNGS = _fan("All Even Pungs", "全双刻", 24)
FULL_FLUSH = _fan("Full Flush", "清一色", 24)
PURE_TRIPLE_CHOW = _fan("Pure Triple Chow", "一色三同顺", 24)
PURE_SHIFTED_PUNGS = _fan("Pure Shifted Pungs", "一色三节高", 24)
UPPER_TILES = _fan("Upper Tiles", "全大", 24)
MIDDLE_TILES = _fan("Middle Tiles", "全中", 24)
LOWER_TILES = _fan("Lower Tiles", "全小", 24)

PURE_STRAIGHT = _fan("Pure Straight", "清龙", 16)
THREE_SUITED_TERMINAL_CHOWS = _fan("Three-Suited Terminal Chows", "三色双龙会", 16)
PURE_SHIFTED_CHOWS = _fan("Pure Shifted Chows", "一色三步高", 16)
ALL_FIVE = _fan("All Five", "全带五", 16)
TRIPLE_PUNG = _fan("Triple Pung", "三同刻", 16)
THREE_CONCEALED_PUNGS = _fan("Three Concealed Pungs", "三暗刻", 16)

LESSER_HONORS_AND_KNITTED_TILES = _fan("Lesser Honors and Knitted Tiles", "全不靠", 12)
KNITTED_STRAIGHT = _fan("Knitted Straight", "组合龙", 12)
UPPER_FOUR = _fan("Upper Four", "大于五", 12)
LOWER_FOUR = _fan("Lower Four", "小于五", 12)
BIG_THREE_WINDS = _fan("Big Three Winds", "三风刻", 12)

MIXED_STRAIGHT = _fan("Mixed Straight", "花龙", 8)
REVERSIBLE_TILES = _fan("Reversible Tiles", "推不倒", 8)
MIXED_TRIPLE_CHOW = _fan("Mixed Triple Chow", "三色三同顺", 8)
MIXED_SHIFTED_PUNGS = _fan("Mixed Shifted Pungs", "三色三节高", 8)
CHICKEN_HAND = _fan("Chicken Hand", "无番和", 8)
LAST_TILE_DRAW = _fan("Last Tile Draw", "妙手回春", 8)
LAST_TILE_CLAIM = _fan("Last Tile Claim", "海底捞月", 8)
OUT_WITH_REPLACEMENT_TILE = _fan("Out with Replacement Tile", "杠上开花", 8)
ROBBING_THE_KONG = _fan("Robbing The Kong", "抢杠和", 8)

ALL_PUNGS = _fan("All Pungs", "碰碰和", 6)
HALF_FLUSH = _fan("Half Flush", "混一色", 6)
MIXED_SHIFTED_CHOWS = _fan("Mixed Shifted Chows", "三色三步高", 6)
ALL_TYPES = _fan("All Types", "五门齐", 6)
MELDED_HAND = _fan("Melded Hand", "全求人", 6)
TWO_CONCEALED_KONGS = _fan("Two Concealed Kongs", "双暗杠", 6)
TWO_DRAGONS_PUNGS = _fan("Two Dragons Pungs", "双箭刻", 6)

CONCEALED_KONG_AND_MELDED_KONG = _fan("Concealed Kong and Melded Kong", "明暗杠", 5)

OUTSIDE_HAND = _fan("Outside Hand", "全带幺", 4)
FULLY_CONCEALED_HAND = _fan("Fully Concealed Hand", "不求人", 4)
TWO_MELDED_KONGS = _fan("Two Melded Kongs", "双明杠", 4)
LAST_TILE = _fan("Last Tile", "和绝张", 4)

DRAGON_PUNG = _fan("Dragon Pung", "箭刻", 2)
PREVALENT_WIND = _fan("Prevalent Wind", "圈风刻", 2)
SEAT_WIND = _fan("Seat Wind", "门风刻", 2)
CONCEALED_HAND = _fan("Concealed Hand", "门前清", 2)
ALL_CHOWS = _fan("All Chows", "平和", 2)
TILE_HOG = _fan("Tile Hog", "四归一", 2)
DOUBLE_PUNG = _fan("Double Pung", "双同刻", 2)
TWO_CONCEALED_PUNGS = _fan("Two Concealed Pungs", "双暗刻", 2)
CONCEALED_KONG = _fan("Concealed Kong", "暗杠", 2)
ALL_SIMPLES = _fan("All Simples", "断幺", 2)

PURE_DOUBLE_CHOW = _fan("Pure Double Chow", "一般高", 1)
MIXED_DOUBLE_CHOW = _fan("Mixed Double Chow", "喜相逢", 1)
SHORT_STRAIGHT = _fan("Short Straight", "连六", 1)
TWO_TERMINAL_CHOWS = _fan("Two Terminal Chows", "老少副", 1)
PUNG_OF_TERMINALS_OR_HONORS = _fan("Pung of Terminals or Honors", "幺九刻", 1)
MELDED_KONG = _fan("Melded Kong", "明杠", 1)
ONE_VOIDED_SUIT = _fan("One Voided Suit", "缺一门", 1)
NO_HONORS = _fan("No Honors", "无字", 1)
EDGE_WAIT = _fan("Edge Wait", "边张", 1)
CLOSED_WAIT = _fan("Closed Wait", "嵌张", 1)
SINGLE_WAIT = _fan("Single Wait", "单钓将", 1)
SELF_DRAWN = _fan("Self-Drawn", "自摸", 1)
FLOWER_TILES = _fan("Flower Tiles", "花牌", 1)

FANS = tuple(_listed)
