import secrets

# Lower case, without look-alikes or vowels: models copy these reliably and they spell no words.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"


def random_id(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_place_id() -> str:
    return random_id(9)
