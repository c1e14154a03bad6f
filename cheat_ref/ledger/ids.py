"""UUIDs: random ones, and ones that stand for the same text on every laptop."""

_NAMESPACE = "6d1f0c52-6b0e-4d53-9d7c-0c4a7a1e5b11"  # ids made from it are stored: keep it
_PARTED = "ffffffff"


def new_uuid() -> str:
    from uuid import uuid4

    return str(uuid4())


def id_from(text: str) -> str:
    """A given id as a UUID, or a UUID that stands for this text."""
    from uuid import UUID, uuid5

    try:
        return str(UUID(text))
    except ValueError:
        return str(uuid5(UUID(_NAMESPACE), text.encode(errors="replace").decode()))


def is_from_text(uuid: str) -> bool:
    """Whether `id_from` made it, so that the same thing may have another id elsewhere."""
    return uuid[14:15] == "5"


def parted_id(text: str) -> str:
    """For a player or a row that is not the one whose id it came with. It sorts after the rest."""
    return _PARTED + id_from(text)[len(_PARTED) :]


def is_parted(uuid: str) -> bool:
    return uuid.startswith(_PARTED)


def logged_id(app: str, play: str) -> str:
    """The id of a play that an app logged. All that come from one app start alike."""
    return id_from(app)[:8] + id_from(f"{app} play {play}")[8:]


def are_from_one_app(one: str, other: str) -> bool:
    """If so they are different games, however alike."""
    return one[:8] == other[:8] != _PARTED
