"""Using the workshop's form."""


def field(within, label):
    return within.get_by_label(label, exact=True).locator("visible=true").last


def press(within, words):
    within.get_by_role("button", name=words, exact=True).locator("visible=true").last.click()


def make_a_foe(gm, answers, *ticks):
    """From the table to the workshop, and back with the foe sent in."""
    gm.tap("Make a foe")
    gm.page.locator("#fields .fields").first.wait_for()
    gm.page.evaluate("document.querySelectorAll('.more').forEach(fold => fold.open = true)")
    for label, answer in answers.items():
        gm.page.get_by_label(label, exact=True).first.fill(str(answer))
    for tick in ticks:
        gm.page.get_by_label(tick).check()
    press(gm.page, "Save and send in")
    gm.seated()
