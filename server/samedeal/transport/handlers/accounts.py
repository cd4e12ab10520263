"""Accounts."""

from samedeal.background import tolerate
from samedeal.community import accounts, erasure, names
from samedeal.community.export import export_page
from samedeal.community.guests import check_is_program
from samedeal.community.passwords import check_strength
from samedeal.community.profiles import listed_player
from samedeal.protocol.errors import Refused
from samedeal.protocol.session import (
    Account,
    DeleteAccount,
    Export,
    ExportData,
    Rename,
    SetPassword,
    SignIn,
    SignOut,
    Welcome,
)
from samedeal.storage.community import players
from samedeal.storage.community.players import PlayerRow
from samedeal.transport.handlers.arrival import affairs_of, welcome
from samedeal.transport.session import Session


async def sign_in(session: Session, request: SignIn) -> Welcome:
    database, passwords = session.services.database, session.services.passwords
    session.greeted = True  # someone who mistypes a password gets time to try again
    passwords.per_address.spend(session.address)
    if session.is_stranger:
        found = await database.read(players.by_name_key, names.key(request.name))
        account = await passwords.check_discreetly(session.address, names.key(request.name), found, request.password)
    else:
        account = await database.read(accounts.find_account, request.name)
        await passwords.check(session.address, account, request.password)
    if request.program:
        check_is_program(account.public)
    player, token = await database.write(accounts.sign_in, account.id, account.password_hash)
    return welcome(session, player, token, await database.read(affairs_of, player.id))


async def sign_out(session: Session, request: SignOut) -> None:
    services, player_id = session.services, session.player.id
    await services.database.write(accounts.sign_out, player_id, session.token, everywhere=request.everywhere)
    await services.roster.recheck(player_id)


async def set_password(session: Session, request: SetPassword) -> Account:
    services = session.services
    check_strength(request.password)
    try:
        return await _change_password(session, request)
    except Refused as refusal:
        if refusal.code != "wrong_password":
            raise
        # If it is the password already, this request was carried out before and its reply was lost.
        me = await services.database.read(listed_player, session.player.id)
        if not await services.passwords.matches(session.address, me, request.password):
            raise
        return Account(player=me.public)


async def _change_password(session: Session, request: SetPassword) -> Account:
    services, token = session.services, session.token
    me = await _confirmed(session, request.current)
    password_hash = await services.passwords.hash(session.address, request.password)
    player = await services.database.write(accounts.set_password, me.id, me.password_hash, password_hash, token)
    await services.roster.recheck(me.id, asker=session)
    return Account(player=player)


async def rename(session: Session, request: Rename) -> Account:
    session.services.name_rules.check_player(request.name)
    player = await session.services.database.write(accounts.rename, session.player.id, request.name)
    await session.services.roster.recheck(player.id, asker=session)
    return Account(player=player)


async def export_data(session: Session, request: ExportData) -> Export:
    database, clock = session.services.database, session.services.clock
    return await database.read_heavily(export_page, session.player.id, request.cursor, clock.day_of(clock.now()))


async def delete_account(session: Session, request: DeleteAccount) -> None:
    services = session.services
    me = await _confirmed(session, request.password)
    await services.database.write(accounts.delete, me.id, me.password_hash)
    await services.admissions.leave(session)
    await tolerate(services.database.write(erasure.erase_batch))  # the newest rooms at once, and the rest by the sweep
    await services.roster.recheck(me.id)


async def _confirmed(session: Session, password: str | None) -> PlayerRow:
    services = session.services
    me = await services.database.read(listed_player, session.player.id)
    services.passwords.per_address.spend(session.address)
    await services.passwords.check(session.address, me, password)
    return me
