from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def test_an_evening_is_kept_on_a_phone_and_outlives_the_page(open_tab, tmp_path, monkeypatch):
    monkeypatch.setenv("PAIJU_DATA_DIR", str(tmp_path))
    page = open_tab("#ledger", locale="zh-CN", **PHONE)
    page.select_option("[name=game]", "mahjong-qiqihar")
    expect(page.locator("[name=player]")).to_have_count(4)
    for seat, name in enumerate(["老张", "<b>李", "阿王", "赵姐"]):
        page.locator("[name=player]").nth(seat).fill(name)
    page.fill("[name=stake]", "0.5")
    page.click("form .primary")
    page.click("[name=win]")
    for name, value in [("winner", 1), ("discarder", 3), ("patterns", "closed")]:
        page.click(f".chip:has([name={name}][value='{value}'])")
    page.click(".entry-form .primary")
    expect(page.locator(".totals b")).to_have_text(["−2", "+4", "−1", "−1"])
    page.reload()
    expect(page.get_by_text("<b>李胡，赵姐点炮")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("[name=undo]")
    expect(page.locator(".totals b")).to_have_text(["0"] * 4)
