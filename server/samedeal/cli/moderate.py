"""The operator's commands. They write to the database, where running servers notice within a second."""

import secrets
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

if TYPE_CHECKING:
    from samedeal.protocol.base import Player

Who: TypeAlias = Annotated[str, typer.Argument(metavar="PLAYER", help="A name, or an id such as 12 or '#12'.")]


def ban(who: Who) -> None:
    """Turn a player away, and take them off the boards."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"Banned {_named(transact(moderation.ban, _id_of(who)))}.")


def unban(who: Who) -> None:
    """Let a player back in, with the places that they had."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"Unbanned {_named(transact(moderation.unban, _id_of(who)))}.")


def mark_program(who: Who) -> None:
    """Make an account a program's, for good. Its results move to the programs' boards."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"{_named(transact(moderation.mark_program, _id_of(who)))} is now a program's account.")


def rename(who: Who, name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Give a player another name, even one that is reserved or that the rules refuse."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"The player is now {_named(transact(moderation.rename, _id_of(who), name))}.")


def reset_password(who: Who) -> None:
    """Sign a player out everywhere, and print a new password to pass on to them."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation, passwords

    password = "-".join(secrets.token_hex(2) for _ in range(5))
    player = transact(moderation.reset_password, _id_of(who), passwords.hash_password(password))
    print(f"{_named(player)} can now sign in with the password {password}")


def void(
    race: Annotated[str, typer.Argument(help="The room's code, or a link to it.")],
    player: Annotated[str | None, typer.Option(help="Only this player's result.")] = None,
) -> None:
    """Strike out the results of a race. Boards and ratings follow."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    for struck in transact(moderation.void, race, None if player is None else _id_of(player)):
        print(f"Voided the result of {_named(struck)}.")


def promote(who: Who) -> None:
    """Make a registered player a moderator."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"{_named(transact(moderation.promote, _id_of(who)))} is a moderator. Their page is /moderators on the site.")


def demote(who: Who) -> None:
    """Make a moderator an ordinary player again."""
    from samedeal.cli.transact import transact
    from samedeal.community import moderation

    print(f"{_named(transact(moderation.demote, _id_of(who)))} is no longer a moderator.")


def _id_of(who: str) -> str:
    """Found beforehand, so that no move waits for the search."""
    from samedeal.cli.transact import look_up
    from samedeal.community import moderation

    return f"#{look_up(moderation.find_player, who).id}"


def _named(player: "Player") -> str:
    return f"{player.name} (#{player.id})"
