"""Where a character stands, for a player who has nothing to decide, and when play closes."""

from veil.games.beyond.present.view_types import Activity, CharacterView, View

_PLIGHTS: dict[Activity, str] = {
    "down": "{} is Down, and cannot act until healing, a rest or a conflict’s end restores Grit.",
    "fled": "{} has fled, and is safe until the conflict is over.",
}


def plight(view: View, character: CharacterView) -> str:
    activity = "down" if character.down else character.activity
    return _PLIGHTS.get(activity, "").format(character.name)


def parting(character: CharacterView) -> str:
    return f"Grit {character.grit} of {character.max_grit}\n{character.coin} coin"


def ended_session(view: View) -> int:
    return 0 if view.in_session else view.session
