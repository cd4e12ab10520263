"""Groups: named circles that people join by a link. A player is locked before a group, never after."""

import secrets

from sqlalchemy import Connection

from samedeal.community import names
from samedeal.protocol.community import Group, GroupInvitation, Groups
from samedeal.protocol.errors import Refused
from samedeal.storage.community import groups, players
from samedeal.storage.community.groups import GroupRow

_INVITE_BYTES = 10


def create(connection: Connection, now: int, player_id: int, typed_name: str, limit: int) -> Group:
    name = names.tidy(typed_name, names.GROUP_NAME_LENGTH)
    players.lock(connection, player_id)
    for group in groups.of_player(connection, player_id):
        if group.name == name and group.size == 1:  # the answer to an earlier request may have been lost
            return read(connection, player_id, group.id)
    _check_group_limit(connection, player_id, limit)
    added = groups.add(connection, now, name=name, owner_id=player_id, invite=secrets.token_hex(_INVITE_BYTES))
    groups.add_member(connection, added.id, player_id)
    return _describe(connection, added)


def peek(connection: Connection, player_id: int | None, invite: str, largest: int) -> GroupInvitation:
    group = _invited_to(groups.by_invite(connection, invite))
    members = _check_welcome(connection, group, player_id, largest)
    return GroupInvitation(invite=invite, id=group.id, name=group.name, size=len(members), member=player_id in members)


def join(connection: Connection, now: int, player_id: int, invite: str, limit: int, largest: int) -> Group:
    players.lock(connection, player_id)
    group = _invited_to(groups.lock_by_invite(connection, now, invite))
    if player_id not in _check_welcome(connection, group, player_id, largest):
        _check_group_limit(connection, player_id, limit)
        groups.add_member(connection, group.id, player_id)
    return _describe(connection, group)


def _invited_to(group: GroupRow | None) -> GroupRow:
    if group is None:
        raise Refused("not_found", "that invitation leads to no group: the link may have been renewed or cut short")
    return group


def _check_welcome(connection: Connection, group: GroupRow, player_id: int | None, largest: int) -> list[int]:
    """The members, unless the group would turn this player away."""
    members = groups.member_ids(connection, group.id)
    if player_id not in members:
        if player_id and groups.was_removed(connection, group.id, player_id):
            raise Refused("not_allowed", "the owner removed you from this group: only a new link can bring you back")
        if len(members) >= largest:
            raise Refused("limit_reached", f"this group is full: it has {largest} members")
    return members


def _check_group_limit(connection: Connection, player_id: int, limit: int) -> None:
    if len(groups.of_player(connection, player_id)) >= limit:
        raise Refused("limit_reached", f"you are in {limit} groups: leave one first")


def read(connection: Connection, player_id: int, group_id: int) -> Group:
    return _describe(connection, _as_member(connection, groups.by_id(connection, group_id), player_id))


def mine(connection: Connection, player_id: int) -> Groups:
    return Groups(groups=groups.of_player(connection, player_id))


def leave(connection: Connection, now: int, player_id: int, group_id: int) -> Groups:
    players.touch(connection, now, player_id)  # a group that closes leaves no row to tell its watchers
    _leave(connection, _as_member(connection, groups.lock(connection, now, group_id), player_id), player_id)
    return mine(connection, player_id)


def leave_all(connection: Connection, now: int, player_id: int) -> None:
    for summary in groups.of_player(connection, player_id):
        if group := groups.lock(connection, now, summary.id):
            _leave(connection, group, player_id)


def _leave(connection: Connection, group: GroupRow, player_id: int) -> None:
    groups.remove_member(connection, group.id, player_id)
    if not (others := groups.member_ids(connection, group.id)):
        groups.remove(connection, group.id)
    elif group.owner_id == player_id:
        groups.hand_over(connection, group.id, others[0])


def remove_member(connection: Connection, now: int, owner_id: int, group_id: int, player_id: int) -> Group:
    group = _lock_as_owner(connection, now, owner_id, group_id)
    if player_id == owner_id:
        raise Refused("not_allowed", "you cannot remove yourself: leave the group instead")
    if player_id not in groups.member_ids(connection, group_id):
        raise Refused("not_found", "that player is not in this group")
    groups.remove_member(connection, group_id, player_id)
    groups.note_removal(connection, group_id, player_id)
    return _describe(connection, group)


def renew_invite(connection: Connection, now: int, owner_id: int, group_id: int) -> Group:
    _lock_as_owner(connection, now, owner_id, group_id)
    groups.forget_removals(connection, group_id)
    return _describe(connection, groups.renew_invite(connection, group_id, secrets.token_hex(_INVITE_BYTES)))


def check_member(connection: Connection, group_id: int, player_id: int | None) -> None:
    """The refusal is the same for a group that does not exist, so that outsiders learn nothing."""
    if not groups.has_member(connection, group_id, player_id):
        raise _not_a_member()


def _not_a_member() -> Refused:
    return Refused("not_found", "you are not in that group")


def _as_member(connection: Connection, group: GroupRow | None, player_id: int | None) -> GroupRow:
    if group is None:
        raise _not_a_member()
    check_member(connection, group.id, player_id)
    return group


def _lock_as_owner(connection: Connection, now: int, player_id: int, group_id: int) -> GroupRow:
    group = _as_member(connection, groups.lock(connection, now, group_id), player_id)
    if group.owner_id != player_id:
        raise Refused("not_allowed", "only the group's owner can do that")
    return group


def _describe(connection: Connection, group: GroupRow) -> Group:
    members = groups.members_of(connection, group.id)
    return Group(
        id=group.id, name=group.name, owner=group.owner_id, size=len(members), invite=group.invite, members=members
    )
