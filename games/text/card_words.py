"""The signs and Chinese words for suits and jokers, by their letters, which all card games read alike."""

SUIT_WORDS = {
    "C": ("♣", "♧", "梅花", "草花"),
    "D": ("♦", "♢", "方块", "方片", "方塊"),
    "H": ("♥", "♡", "❤", "红桃", "红心", "紅桃", "紅心"),
    "S": ("♠", "♤", "黑桃"),
}
JOKER_WORDS = {"B": ("小王", "小鬼"), "R": ("大王", "大鬼")}
