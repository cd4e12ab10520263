// Generated from the server's protocol by `npm run types`. Do not edit.

export type Message = ClientMessage | ServerMessage;
export type ClientMessage =
  | Hello
  | Visit
  | Ping
  | SetPassword
  | SignIn
  | SignOut
  | Rename
  | ExportData
  | DeleteAccount
  | CreateRoom
  | SetOptions
  | JoinRoom
  | PeekRoom
  | LeaveRoom
  | SitOut
  | KeepHosting
  | Ready
  | AddBot
  | RemovePlayer
  | Start
  | CallTime
  | Rematch
  | Say
  | PlayDaily
  | PractiseDaily
  | QuickMatch
  | Play
  | AskBoard
  | Resign
  | AskHint
  | AskReplay
  | AskSeal
  | AskRun
  | RaceGhost
  | AskChallenges
  | AskReview
  | PlayOn
  | AskLeaderboard
  | Unwatch
  | AskDailies
  | AskCalendar
  | AskProfile
  | AskHistory
  | AskOpenRooms
  | CreateGroup
  | JoinGroup
  | PeekGroup
  | AskGroup
  | AskGroups
  | LeaveGroup
  | RemoveMember
  | RenewInvite
  | Mute
  | Unmute
  | AskMutes
  | AgreeToChat
  | Report
  | AskCases
  | FindPlayers
  | AskPlayerFile
  | AskModerationLog
  | Ban
  | Unban
  | RenamePlayer
  | VoidResult
  | MarkProgram
  | DismissCase;
export type ServerMessage =
  | Welcome
  | Catalogue
  | Pong
  | Done
  | Account
  | Export
  | Invitation
  | Chat
  | Matching
  | Rivals
  | Room
  | Series
  | Board
  | Moved
  | Hint
  | Seal
  | Replay
  | Run
  | Challenges
  | Review
  | Unwatched
  | Leaderboard
  | Dailies
  | Calendar
  | Profile
  | History
  | OpenRooms
  | GroupInvitation
  | Group
  | Groups
  | Mutes
  | Reported
  | Duty
  | Cases
  | FoundPlayers
  | PlayerFile
  | ModerationLog
  | ServerError;
export type JsonValue = unknown;

/**
 * Become a new guest by `name`, or come back by `token`. Answered by `welcome`.
 */
export interface Hello {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "hello";
  name?: string;
  token?: string;
  /**
   * What a new guest needs on a private site: its key, or a member's pass. Other sites ignore it.
   */
  site_key?: string;
  /**
   * With `name`, the new account is a program's, for good. With `token`, a person's account is refused.
   */
  program?: boolean;
}
/**
 * Look around without a name. Allowed at any time; `hello` may follow. Answered by `catalogue`.
 */
export interface Visit {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "visit";
  /**
   * As in `hello`. Without it, a visitor to a private site gets the catalogue and nothing else.
   */
  site_key?: string;
}
/**
 * Answered by `pong`. Browsers cannot see protocol pings, so this is how they notice a dead line.
 */
export interface Ping {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "ping";
}
/**
 * Register the present name, or change the password. Answered by `account`.
 */
export interface SetPassword {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "set_password";
  password: string;
  /**
   * Needed when there is a password already.
   */
  current?: string;
}
/**
 * Instead of `hello`, or after it to become someone else. Answered by `welcome`.
 */
export interface SignIn {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "sign_in";
  name: string;
  password: string;
  /**
   * Refuse a person's account.
   */
  program?: boolean;
}
/**
 * End this token, or all of the player's. Each socket that used one gets the error `signed_out`.
 */
export interface SignOut {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "sign_out";
  everywhere?: boolean;
}
/**
 * Answered by `account`.
 */
export interface Rename {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "rename";
  name: string;
}
/**
 * Everything stored about this player, a page at a time. Answered by `export`.
 */
export interface ExportData {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "export_data";
  cursor?: string;
}
/**
 * Ends with the error `signed_out`, as `sign_out` does.
 */
export interface DeleteAccount {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "delete_account";
  password?: string;
}
/**
 * Answered by `room`.
 */
export interface CreateRoom {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  /**
   * Seconds; 3 by default.
   */
  countdown?: number;
  /**
   * Seconds; 600 by default.
   */
  time_limit?: number;
  /**
   * `fair`, the default, cannot take back a move that showed a new card.
   */
  undo?: "fair" | "free";
  hints?: boolean;
  /**
   * How the server picks the deal: proven winnable (the default), at random, or proven and of a grade.
   */
  deal?: "proven" | "random" | "easy" | "medium" | "hard";
  seed?: string;
  deck?: string;
  type: "create_room";
  game: string;
  /**
   * @maxItems 31
   */
  bots?: ("easy" | "medium" | "hard")[];
}
/**
 * From the host, in the lobby.
 */
export interface SetOptions {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  /**
   * Seconds; 3 by default.
   */
  countdown?: number;
  /**
   * Seconds; 600 by default.
   */
  time_limit?: number;
  /**
   * `fair`, the default, cannot take back a move that showed a new card.
   */
  undo?: "fair" | "free";
  hints?: boolean;
  /**
   * How the server picks the deal: proven winnable (the default), at random, or proven and of a grade.
   */
  deal?: "proven" | "random" | "easy" | "medium" | "hard";
  seed?: string;
  deck?: string;
  type: "set_options";
  game?: string;
}
/**
 * Take a seat, resume one, or watch. Answered by `room`, and `board` if an attempt is under way.
 */
export interface JoinRoom {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "join_room";
  code: string;
  spectate?: boolean;
  /**
   * Go on to the newest rematch of this room.
   */
  follow?: boolean;
  /**
   * If false, a race or quick match that has begun without this player is only watched, as with `spectate`.
   */
  sit_late?: boolean;
}
/**
 * What an invitation is for, without joining. Answered by `invitation`.
 */
export interface PeekRoom {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "peek_room";
  code: string;
}
/**
 * Gives up a seat in a lobby. A seat in a race is kept.
 */
export interface LeaveRoom {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "leave_room";
  /**
   * Only step out, as if the line had dropped. The seat is given up once this socket goes on to another room.
   */
  keep_seat?: boolean;
}
/**
 * Give up a seat in a lobby and stay to watch. A host stays the host. `join_room` takes a seat again.
 */
export interface SitOut {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "sit_out";
}
/**
 * In a lobby. From the host, this puts off `host_until`. From the owner, it also takes the room back.
 */
export interface KeepHosting {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "keep_hosting";
}
export interface Ready {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "ready";
  ready?: boolean;
}
/**
 * From the host, in the lobby.
 */
export interface AddBot {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "add_bot";
  level?: "easy" | "medium" | "hard";
}
/**
 * From the host, in the lobby. The player gets the error `removed` and cannot come back to this series.
 */
export interface RemovePlayer {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "remove_player";
  player: number;
  /**
   * With false, only their seat is freed: they may stay to watch, and may take a seat again.
   */
  bar?: boolean;
}
/**
 * From the host. Everyone gets `room`, and each player `board` when the countdown ends.
 */
export interface Start {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "start";
}
/**
 * From a player who is done, on a rival who has been still for the room's `call_after`.
 */
export interface CallTime {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "call_time";
  player: number;
}
/**
 * Go to the next room of the series, making it if nobody has yet, and sit down ready. Answered by `room`.
 */
export interface Rematch {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "rematch";
  /**
   * Go there without taking a seat.
   */
  spectate?: boolean;
}
/**
 * Between strangers, `text` must be one of the series' `phrases` until you and another have agreed to more.
 */
export interface Say {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "chat";
  text: string;
}
/**
 * Begin or resume today's one ranked attempt. Answered by `room` and `board`.
 */
export interface PlayDaily {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "play_daily";
  game: string;
  /**
   * The day that the player means. Then no other day's attempt is begun: it is refused as `wrong_phase`.
   */
  day?: string;
}
/**
 * Play a closed day's deal, unranked. Answered by `room` and `board`.
 */
export interface PractiseDaily {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "practise_daily";
  game: string;
  day: string;
}
/**
 * Wait for strangers. Answered by `matching`, again as the wait goes on, and then by `room`.
 *
 * `leave_room`, or entering any room, ends the wait.
 */
export interface QuickMatch {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "quick_match";
  game: string;
}
/**
 * Answered by `moved` once it is stored. Up to 64 may be sent ahead.
 */
export interface Play {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "move";
  seq: number;
  /**
   * A move, or only its source (`w`, `t3`, `t3:2`) to have the server pick the place.
   */
  move: string;
}
/**
 * Have `board` sent again, once every earlier move has its answer. It serves after the attempt has ended too.
 */
export interface AskBoard {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "board";
}
/**
 * At a dead end the attempt ends as `stuck`, and otherwise as `resigned`.
 */
export interface Resign {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "resign";
}
/**
 * In a room that allows hints. Answered by `hint`.
 */
export interface AskHint {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "hint";
}
/**
 * A race by its `code`, or a closed daily by `game` and `day`. Answered by `replay`.
 */
export interface AskReplay {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  code?: string;
  game?: string;
  day?: string;
  type: "replay";
}
/**
 * Whether `replay` would be refused as `sealed`. Answered by `seal`.
 */
export interface AskSeal {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "seal";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  code?: string;
  game?: string;
  day?: string;
}
/**
 * One runner's moves. Answered by `run`.
 */
export interface AskRun {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "run";
  code: string;
  player: number;
}
/**
 * Race the same deal against a finished run, unranked. Answered by `room`, and `board` after the countdown.
 */
export interface RaceGhost {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "race_ghost";
  code: string;
  player: number;
}
/**
 * The latest ghost races against one run or, with no `code`, against any of mine. Answered by `challenges`.
 */
export interface AskChallenges {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "challenges";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  code?: string;
  player?: number;
}
/**
 * Where my own attempt was lost. Answered by `review`, at once if it is cached and otherwise as the search goes.
 */
export interface AskReview {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "review";
  code: string;
}
/**
 * Practise from the position after some moves of my own run. Answered by `room` and `board`.
 */
export interface PlayOn {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "play_on";
  code: string;
  after: number;
}
/**
 * Answered by `leaderboard`.
 */
export interface AskLeaderboard {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "leaderboard";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  board: "daily" | "rating" | "wins" | "fastest";
  game: string;
  /**
   * For `wins` and `fastest`.
   */
  period?: "week" | "month" | "all";
  /**
   * For `daily`; today by default.
   */
  day?: string;
  /**
   * Only the members of one of my groups.
   */
  group?: number;
  /**
   * The programs' board instead of the people's, whoever asks.
   */
  programs?: boolean;
  cursor?: string;
  /**
   * My row and its neighbours, or no rows if I am not on the board. A `cursor` overrides it.
   */
  around_me?: boolean;
  limit?: number;
}
export interface Unwatch {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "unwatch";
  /**
   * The type of the request whose watch is to end. All end by default.
   */
  request?: string;
}
/**
 * Today's challenges. Answered by `dailies`.
 */
export interface AskDailies {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "dailies";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
}
/**
 * My dailies of one month. Answered by `calendar`.
 */
export interface AskCalendar {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "calendar";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  game: string;
  /**
   * Any day of the month; this month by default.
   */
  month?: string;
}
/**
 * Answered by `profile`.
 */
export interface AskProfile {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "profile";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  /**
   * Myself by default.
   */
  player?: number;
}
/**
 * Finished attempts, newest first. Answered by `history`.
 */
export interface AskHistory {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "history";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  player?: number;
  cursor?: string;
  limit?: number;
}
/**
 * The rooms in which I have a seat to go back to. Answered by `open_rooms`.
 */
export interface AskOpenRooms {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "open_rooms";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
}
/**
 * Answered by `group`. Safe to repeat: a group of that name with only me in it is given again.
 */
export interface CreateGroup {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "create_group";
  name: string;
}
/**
 * Answered by `group`.
 */
export interface JoinGroup {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "join_group";
  /**
   * The invitation, or the whole link `/g/INVITE`.
   */
  invite: string;
}
/**
 * What an invitation is for, without joining. Answered by `group_invitation`.
 */
export interface PeekGroup {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "peek_group";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  invite: string;
}
/**
 * Answered by `group`.
 */
export interface AskGroup {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "group";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  group: number;
}
/**
 * Answered by `groups`.
 */
export interface AskGroups {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "groups";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
}
/**
 * An owner who leaves hands the group to its oldest member. Answered by `groups`.
 */
export interface LeaveGroup {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "leave_group";
  group: number;
}
/**
 * From the owner. Answered by `group`.
 */
export interface RemoveMember {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "remove_member";
  group: number;
  player: number;
}
/**
 * From the owner: the old link stops working. Answered by `group`.
 */
export interface RenewInvite {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "renew_invite";
  group: number;
}
/**
 * Hear no more of a player's chat, on any device. They are not told. Answered by `mutes`.
 */
export interface Mute {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "mute";
  player: number;
  /**
   * Also never be matched with them, and keep them out of the rooms that you own. With false, a block is lifted.
   */
  block?: boolean;
}
/**
 * Lift a mute or a block. Answered by `mutes`.
 */
export interface Unmute {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "unmute";
  player: number;
}
export interface AskMutes {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "mutes";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
}
/**
 * Between strangers: exchange free text with the others in this series who agree too. Everyone gets `series`.
 */
export interface AgreeToChat {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "agree_to_chat";
  /**
   * With false, go back to the set phrases.
   */
  agree?: boolean;
}
/**
 * Answered by `reported`. Safe to repeat. The evidence is the server's copy of what was said to me in my series.
 */
export interface Report {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "report";
  player: number;
  about: "name" | "message" | "result";
  /**
   * For a message: the `at` of its `chat`.
   */
  at?: number;
  /**
   * For a result: either code of its race.
   */
  code?: string;
  note?: string;
}
/**
 * The reports and suspicions that wait, except those about me. Answered by `cases`.
 */
export interface AskCases {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "cases";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
}
/**
 * By id, or by part of a name, even one that is withheld. Answered by `found_players`.
 */
export interface FindPlayers {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "find_players";
  text: string;
}
/**
 * A player and their results, even if they are banned. Answered by `player_file`.
 */
export interface AskPlayerFile {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "player_file";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  player: number;
  cursor?: string;
}
/**
 * Newest first. Answered by `moderation_log`.
 */
export interface AskModerationLog {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "moderation_log";
  /**
   * Send the reply again whenever it changes, until `unwatch` or the next watched request of this type.
   */
  watch?: boolean;
  /**
   * Only what was done to this player.
   */
  player?: number;
  cursor?: string;
}
export interface Ban {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "ban";
  player: number;
}
export interface Unban {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "unban";
  player: number;
}
/**
 * The rules on names apply, as they do to `rename`.
 */
export interface RenamePlayer {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "rename_player";
  player: number;
  name: string;
}
/**
 * A repeat is refused as `not_found`.
 */
export interface VoidResult {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "void_result";
  player: number;
  code: string;
}
export interface MarkProgram {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "mark_program";
  player: number;
}
export interface DismissCase {
  /**
   * If given, the last answer to this request repeats it: the reply, an `error`, or else `done`.
   */
  ref?: number;
  type: "dismiss_case";
  case: number;
}
export interface Welcome {
  ref?: number;
  type: "welcome";
  token: string;
  player: Player;
  now: number;
  /**
   * The codes of the rooms where this player has an attempt under way.
   */
  racing?: string[];
  /**
   * On a private site. After the `#` of a link, it lets a friend in.
   */
  site_pass?: string;
}
export interface Player {
  /**
   * Bots and ghosts have negative ids, which hold only within their race.
   */
  id: number;
  name: string;
  kind?: "human" | "bot" | "ghost";
  /**
   * A registered name is reserved. Anyone may use any other, so show `#id` beside it.
   */
  registered?: boolean;
  /**
   * True for a player who is deleted or banned, and so has no profile.
   */
  gone?: boolean;
  /**
   * True for a program's account, and for the ghost of its run. `kind` is `human` for any account.
   */
  program?: boolean;
}
export interface Catalogue {
  ref?: number;
  type: "catalogue";
  games: GameInfo[];
  now: number;
  /**
   * Where other machines reach the site, ending in `/`: for links made on a page opened as `localhost`.
   *
   * Left out when the server listens on this machine alone.
   */
  address?: string;
  /**
   * False where the host has turned chat off.
   */
  chat?: boolean;
  site_name?: string;
  /**
   * How to reach the host. Show it as plain text.
   */
  contact?: string;
  private?: boolean;
}
export interface GameInfo {
  id: string;
  name: string;
  family: "klondike" | "sir-tommy";
  featured: boolean;
  /**
   * The names of the piles, left to right. The stock is always `s`.
   */
  columns: string[];
  /**
   * `fC` to `fS` where suit matters, and `f1` to `f4` where it does not.
   */
  foundations: string[];
  /**
   * What the pile `w` is.
   */
  waste: "waste" | "hand" | "none";
  /**
   * How many cards `d` takes from the stock.
   */
  draw: number;
  /**
   * How often the stock can be gone through. Left out where there is no limit.
   */
  passes?: number;
  /**
   * Whether the server's deals are proven winnable.
   */
  proven: boolean;
  graded: boolean;
  rules: string[];
  tips: string[];
}
export interface Pong {
  ref?: number;
  type: "pong";
  now: number;
}
/**
 * Ends a request that has a `ref` and no reply of its own.
 */
export interface Done {
  ref?: number;
  type: "done";
}
/**
 * Also comes unasked, when the player is renamed or registered from somewhere else.
 */
export interface Account {
  ref?: number;
  type: "account";
  player: Player;
}
export interface Export {
  ref?: number;
  type: "export";
  /**
   * On the first page.
   */
  account?: {
    [k: string]: JsonValue;
  };
  attempts: {
    [k: string]: JsonValue;
  }[];
  /**
   * The cursor of the next page.
   */
  next?: string;
}
export interface Invitation {
  ref?: number;
  type: "invitation";
  code: string;
  game: string;
  phase: "lobby" | "countdown" | "racing" | "finished";
  host?: Player;
  players: number;
}
/**
 * Goes to everyone in the series who has not muted the speaker, who gets it too. Only a `report` stores any.
 */
export interface Chat {
  ref?: number;
  type: "chat";
  player: Player;
  text: string;
  at: number;
}
export interface Matching {
  ref?: number;
  type: "matching";
  game: string;
  since: number;
  /**
   * How many would be in this player's match if it began now, this player included.
   */
  waiting: number;
  /**
   * There is nobody to match with. To take the offer, send `create_room` with `bots`, and `start`.
   */
  offer_bot: boolean;
}
/**
 * The seats whose counts, place or connection have changed. A room sends at most two a second.
 */
export interface Rivals {
  ref?: number;
  type: "progress";
  players: Progress[];
}
export interface Progress {
  /**
   * The player.
   */
  id: number;
  /**
   * On the foundations.
   */
  cards: number;
  /**
   * Cards still face down: under the columns in Klondike, in the stock in the Sir Tommy family.
   */
  buried?: number;
  online: boolean;
  /**
   * From the start: where the player would finish if the race ended now. Left out while they are `absent`.
   */
  place?: number;
  /**
   * Given once the player has been quiet for a while: from this moment, time may be called on them.
   */
  idle_at?: number;
}
/**
 * The whole state of a room, sent to everyone in it whenever it changes.
 */
export interface Room {
  ref?: number;
  type: "room";
  code: string;
  kind: "race" | "quick" | "daily" | "practice" | "ghost";
  phase: "lobby" | "countdown" | "racing" | "finished";
  game: string;
  options: RoomOptions;
  /**
   * The host of the whole series, who need not have a seat.
   */
  host?: number;
  /**
   * Whoever is in the room but not in this list is a spectator.
   */
  players: Seat[];
  /**
   * In the lobby: whether it would be, if it started now.
   */
  ranked: boolean;
  unranked_because?: string;
  /**
   * The host has pressed start and the server is looking for a deal.
   */
  dealing?: boolean;
  /**
   * Whether the deal is, or will be, proven winnable.
   */
  proven: boolean;
  grade?: "easy" | "medium" | "hard";
  /**
   * The daily that this room plays or practises.
   */
  day?: string;
  now: number;
  starts_at?: number;
  ends_at?: number;
  /**
   * How long a rival must have been still before time can be called. Left out where it cannot be.
   */
  call_after?: number;
  /**
   * How long they then have to move.
   */
  call_warning?: number;
  commitment?: string;
  standings?: Standing[];
  /**
   * Once finished: a code to share, which serves for the replay, the record and ghosts but lets nobody in.
   */
  public_code?: string;
  seed?: string;
  /**
   * Finished, but others can still play this deal for rank: no seed, record, replay, review or ghost yet.
   */
  sealed?: boolean;
  round?: number;
  /**
   * Across the rematches so far.
   */
  tally?: Tally[];
  /**
   * The code of the newest room of the series, once someone has asked for a rematch.
   */
  rematch?: string;
}
export interface RoomOptions {
  countdown: number;
  time_limit: number;
  undo: "fair" | "free";
  hints: boolean;
  /**
   * `chosen` is a seed or deck that is already known to someone.
   */
  deal: "proven" | "random" | "easy" | "medium" | "hard" | "chosen";
}
export interface Seat {
  /**
   * Bots and ghosts have negative ids, which hold only within their race.
   */
  id: number;
  /**
   * On the foundations.
   */
  cards: number;
  /**
   * Cards still face down: under the columns in Klondike, in the stock in the Sir Tommy family.
   */
  buried?: number;
  online: boolean;
  /**
   * From the start: where the player would finish if the race ended now. Left out while they are `absent`.
   */
  place?: number;
  /**
   * Given once the player has been quiet for a while: from this moment, time may be called on them.
   */
  idle_at?: number;
  name: string;
  kind?: "human" | "bot" | "ghost";
  /**
   * A registered name is reserved. Anyone may use any other, so show `#id` beside it.
   */
  registered?: boolean;
  /**
   * True for a player who is deleted or banned, and so has no profile.
   */
  gone?: boolean;
  /**
   * True for a program's account, and for the ghost of its run. `kind` is `human` for any account.
   */
  program?: boolean;
  ready: boolean;
  /**
   * The race began without them. Nobody waits for them and they are not rated, unless they come and sit down.
   */
  absent?: boolean;
  /**
   * How the attempt ended, once it has.
   */
  ending?: "won" | "stuck" | "resigned" | "timeout" | "called";
  /**
   * Once it has ended: when the attempt reached its final count.
   */
  time?: number;
  /**
   * True if it was played faster than a person can decide. It is placed last, and can lose but not gain.
   */
  too_fast?: boolean;
  /**
   * Time has been called: without a move by then, the attempt ends.
   */
  called_until?: number;
}
export interface Standing {
  rank: number;
  player: Player;
  won: boolean;
  cards: number;
  /**
   * When the player last rose to `cards`.
   */
  time: number;
  moves: number;
  ending: "won" | "stuck" | "resigned" | "timeout" | "called";
  /**
   * True if it was played faster than a person can decide. It is placed last, and can lose but not gain.
   */
  too_fast?: boolean;
  rating?: RatingChange;
}
export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}
export interface Tally {
  player: Player;
  /**
   * Races of the series in which the player came first, against someone and with at least one card sent up.
   */
  firsts: number;
}
/**
 * A room and its rematches as one company. Sent to everyone in any of them, on entering and after each change.
 */
export interface Series {
  ref?: number;
  type: "series";
  /**
   * The newest room, which `phase` and `round` describe too.
   */
  code: string;
  phase: "lobby" | "countdown" | "racing" | "finished";
  round: number;
  host?: Player;
  /**
   * Who made the room. Others host it only while the owner is away or still, and the owner can always act as host.
   */
  owner?: number;
  /**
   * Someone is ready and waiting. Unless the host does something by then, that player becomes the host.
   */
  host_until?: number;
  /**
   * The people with a seat in the newest room, and then up to 32 others who are connected.
   */
  people: Companion[];
  /**
   * How many more are connected.
   */
  unlisted?: number;
  /**
   * Given between strangers, which is in a quick match and its rematches: what anyone may say to everyone.
   */
  phrases?: string[];
  /**
   * Given between strangers: which of `people` have agreed to chat freely. Free text passes only among those.
   */
  agreed?: number[];
}
export interface Companion {
  /**
   * Bots and ghosts have negative ids, which hold only within their race.
   */
  id: number;
  name: string;
  kind?: "human" | "bot" | "ghost";
  /**
   * A registered name is reserved. Anyone may use any other, so show `#id` beside it.
   */
  registered?: boolean;
  /**
   * True for a player who is deleted or banned, and so has no profile.
   */
  gone?: boolean;
  /**
   * True for a program's account, and for the ghost of its run. `kind` is `human` for any account.
   */
  program?: boolean;
  /**
   * With a seat in the newest room; in that room without a seat; or still in one of the rooms before it.
   */
  status: "seated" | "watching" | "behind";
  /**
   * Connected to any room of the series.
   */
  online: boolean;
}
export interface Board {
  ref?: number;
  /**
   * Moves stored so far.
   */
  seq: number;
  /**
   * The card moves and `d`, separated by spaces. Of those that lift the same cards, the first is a tap's.
   */
  legal: string;
  /**
   * On the foundations.
   */
  cards: number;
  /**
   * Cards still face down, counted as in `progress`.
   */
  buried: number;
  can_undo: boolean;
  can_finish: boolean;
  /**
   * Only useless moves remain.
   */
  dead_end: boolean;
  /**
   * The legal moves to a foundation that can never cost the game.
   */
  safe: string;
  /**
   * The card that must go up, where there is nothing to choose. Clients play it unasked.
   */
  forced?: string;
  /**
   * How often the waste may still be turned over. Left out where there is no limit.
   */
  turnovers?: number;
  type: "board";
  code: string;
  piles: {
    [k: string]: Pile;
  };
  memory?: Memory;
}
/**
 * A pile as it looks on the table: a number of cards that do not show, under those that do (top card last).
 */
export interface Pile {
  hidden: number;
  cards: string[];
}
/**
 * What the player has seen of the stock, and the table no longer shows.
 */
export interface Memory {
  /**
   * All of the pile `w`, top card last.
   */
  waste: string[];
  /**
   * Next card first, once it has all been seen. Empty on the first pass.
   */
  stock: string[];
  /**
   * How often the waste has been turned over.
   */
  turned: number;
}
/**
 * For a repeated `seq`, `changed` is empty and the other fields describe the present position.
 */
export interface Moved {
  ref?: number;
  /**
   * Moves stored so far.
   */
  seq: number;
  /**
   * The card moves and `d`, separated by spaces. Of those that lift the same cards, the first is a tap's.
   */
  legal: string;
  /**
   * On the foundations.
   */
  cards: number;
  /**
   * Cards still face down, counted as in `progress`.
   */
  buried: number;
  can_undo: boolean;
  can_finish: boolean;
  /**
   * Only useless moves remain.
   */
  dead_end: boolean;
  /**
   * The legal moves to a foundation that can never cost the game.
   */
  safe: string;
  /**
   * The card that must go up, where there is nothing to choose. Clients play it unasked.
   */
  forced?: string;
  /**
   * How often the waste may still be turned over. Left out where there is no limit.
   */
  turnovers?: number;
  type: "moved";
  /**
   * As stored: in full and in standard form.
   */
  move: string;
  changed: {
    [k: string]: Pile;
  };
}
export interface Hint {
  ref?: number;
  type: "hint";
  seq: number;
  /**
   * Left out when there is nothing useful to suggest.
   */
  move?: string;
  reason: string;
}
export interface Seal {
  ref?: number;
  type: "seal";
  sealed: boolean;
}
export interface Replay {
  ref?: number;
  type: "replay";
  game: string;
  day?: string;
  started_at: number;
  seed?: string;
  commitment?: string;
  /**
   * The cards that were dealt, to check against the seed.
   */
  deck: string;
  /**
   * Best first. For a daily, the best 16 and the player who asks: of the programs, if a program asks.
   */
  runners: Runner[];
}
export interface Runner {
  rank: number;
  player: Player;
  won: boolean;
  cards: number;
  /**
   * When the player last rose to `cards`.
   */
  time: number;
  moves: number;
  ending: "won" | "stuck" | "resigned" | "timeout" | "called";
  /**
   * True if it was played faster than a person can decide. It is placed last, and can lose but not gain.
   */
  too_fast?: boolean;
  rating?: RatingChange;
  /**
   * The room of this run: each attempt at a daily has its own.
   */
  code: string;
  /**
   * The cards up at the start, and the time and count whenever that changed.
   */
  timeline: [number, number][];
  /**
   * When the last move was made.
   */
  duration: number;
}
export interface Run {
  piles: {
    [k: string]: Pile;
  };
  frames: Frame[];
  ref?: number;
  type: "run";
  code: string;
  player: Player;
}
export interface Frame {
  at: number;
  move: string;
  cards: number;
  changed: {
    [k: string]: Pile;
  };
}
export interface Challenges {
  ref?: number;
  type: "challenges";
  game?: string;
  run?: Standing;
  rows: Challenge[];
}
export interface Challenge {
  code: string;
  game: string;
  at: number;
  challenger: Standing;
  ghost: Standing;
}
/**
 * Uses knowledge of the hidden cards, which the player did not have.
 */
export interface Review {
  ref?: number;
  type: "review";
  code: string;
  /**
   * From 0 to 1. The fields below come with 1.
   */
  progress: number;
  finding?: "won" | "turning_point" | "winnable_to_end" | "winnable_until" | "never_winnable" | "unknown";
  /**
   * The deal could still be won after this many moves of the run. At a `turning_point`, not after the next.
   */
  winnable_after?: number;
  losing_move?: string;
  line?: Footage;
  parting?: Parting;
}
/**
 * A table, and what each move did to it.
 */
export interface Footage {
  piles: {
    [k: string]: Pile;
  };
  frames: Frame[];
}
/**
 * Where my line and the winner's first differ.
 */
export interface Parting {
  winner: Player;
  /**
   * How many moves of my run came before.
   */
  after: number;
  mine?: string;
  theirs?: string;
}
/**
 * A watch has ended, because its request would now be refused like this.
 */
export interface Unwatched {
  ref?: number;
  type: "unwatched";
  request: string;
  code:
    | "bad_message"
    | "unknown_type"
    | "unknown_game"
    | "bad_deck"
    | "hello_first"
    | "already_greeted"
    | "bad_token"
    | "bad_name"
    | "name_taken"
    | "bad_password"
    | "wrong_password"
    | "signed_out"
    | "banned"
    | "not_allowed"
    | "not_found"
    | "no_such_room"
    | "not_in_room"
    | "not_host"
    | "room_full"
    | "wrong_phase"
    | "removed"
    | "room_expired"
    | "seat_taken"
    | "too_soon"
    | "malformed_move"
    | "illegal_move"
    | "not_playing"
    | "attempt_over"
    | "hints_off"
    | "already_played"
    | "sealed"
    | "rate_limited"
    | "limit_reached"
    | "unavailable"
    | "internal";
  message: string;
}
export interface Leaderboard {
  ref?: number;
  type: "leaderboard";
  board: "daily" | "rating" | "wins" | "fastest";
  game: string;
  period: "week" | "month" | "all";
  day?: string;
  group?: number;
  /**
   * True for a board of programs.
   */
  programs?: boolean;
  rows: BoardRow[];
  /**
   * The cursor of the page below.
   */
  next?: string;
}
export interface BoardRow {
  rank: number;
  player: Player;
  wins?: number;
  /**
   * On `fastest` and `daily`.
   */
  time?: number;
  cards?: number;
  won?: boolean;
  rating?: number;
  provisional?: boolean;
  /**
   * The race behind the row, on `fastest` and `daily`.
   */
  code?: string;
  /**
   * True while that race cannot be replayed.
   */
  sealed?: boolean;
}
export interface Dailies {
  ref?: number;
  type: "dailies";
  day: string;
  next_at: number;
  games: Daily[];
}
export interface Daily {
  game: string;
  /**
   * How many people have finished it or, if a program asks, how many programs.
   */
  players: number;
  status: "new" | "playing" | "played";
  /**
   * While `playing`: the day of that attempt, which may be yesterday. Give it to `play_daily` to resume.
   */
  began?: string;
  result?: DailyResult;
  rank?: number;
  streak: Streak;
}
export interface DailyResult {
  day: string;
  code: string;
  won: boolean;
  cards: number;
  time: number;
  /**
   * True if it was played faster than a person can decide, and so is not on the board.
   */
  too_fast?: boolean;
  /**
   * Text to paste to friends, with nothing in it about the deal.
   */
  share: string;
}
/**
 * Days in a row on which the daily was played.
 */
export interface Streak {
  current: number;
  best: number;
}
export interface Calendar {
  ref?: number;
  type: "calendar";
  game: string;
  month: string;
  today: string;
  /**
   * The days that had a daily.
   */
  days: CalendarDay[];
  streak: Streak;
}
export interface CalendarDay {
  day: string;
  /**
   * It can be practised and replayed.
   */
  closed: boolean;
  result?: DailyResult;
}
export interface Profile {
  ref?: number;
  type: "profile";
  player: Player;
  since: number;
  games: GameRecord[];
  head_to_head?: HeadToHead;
}
/**
 * A player's figures in one game, abandoned attempts included.
 */
export interface GameRecord {
  game: string;
  played: number;
  won: number;
  best_time?: number;
  median_time?: number;
  win_streak: number;
  best_win_streak: number;
  daily_streak: Streak;
  rating?: number;
  provisional?: boolean;
  /**
   * Oldest first.
   */
  ratings: RatingPoint[];
}
export interface RatingPoint {
  at: number;
  rating: number;
}
/**
 * Races that the player who asks has had with this one.
 */
export interface HeadToHead {
  /**
   * How often the player who asks finished ahead.
   */
  ahead: number;
  behind: number;
  tied: number;
}
export interface History {
  ref?: number;
  type: "history";
  rows: PastAttempt[];
  next?: string;
}
export interface PastAttempt {
  code: string;
  kind: "race" | "quick" | "daily" | "practice" | "ghost";
  game: string;
  day?: string;
  at: number;
  ranked: boolean;
  rank: number;
  /**
   * For a daily, both are as on its board.
   */
  players: number;
  won: boolean;
  cards: number;
  time: number;
  ending: "won" | "stuck" | "resigned" | "timeout" | "called";
  rating?: RatingChange;
  /**
   * True if it was played faster than a person can decide. It is placed last, and can lose but not gain.
   */
  too_fast?: boolean;
  /**
   * An operator has struck it out: it counts for nothing.
   */
  voided?: boolean;
  /**
   * It cannot be replayed yet.
   */
  sealed?: boolean;
}
export interface OpenRooms {
  ref?: number;
  type: "open_rooms";
  /**
   * Races before lobbies, and the newest of each first.
   */
  rooms: OpenRoom[];
}
export interface OpenRoom {
  code: string;
  kind: "race" | "quick" | "daily" | "practice" | "ghost";
  game: string;
  phase: "lobby" | "countdown" | "racing" | "finished";
  /**
   * The race began without me. I can still sit down, with the clock running.
   */
  absent?: boolean;
}
export interface GroupInvitation {
  ref?: number;
  type: "group_invitation";
  invite: string;
  id: number;
  name: string;
  size: number;
  /**
   * The player who asks is in it already.
   */
  member: boolean;
}
export interface Group {
  id: number;
  name: string;
  owner: number;
  size: number;
  ref?: number;
  type: "group";
  invite: string;
  members: Player[];
}
export interface Groups {
  ref?: number;
  type: "groups";
  groups: GroupSummary[];
}
export interface GroupSummary {
  id: number;
  name: string;
  owner: number;
  size: number;
}
export interface Mutes {
  ref?: number;
  type: "mutes";
  /**
   * Newest first.
   */
  rows: Muted[];
}
export interface Muted {
  player: Player;
  blocked: boolean;
}
export interface Reported {
  ref?: number;
  type: "reported";
  /**
   * False while the site has no moderator who could read it.
   */
  attended: boolean;
}
/**
 * Comes unasked to a moderator's sockets: within a second of arriving, and whenever it changes.
 */
export interface Duty {
  ref?: number;
  type: "duty";
  /**
   * False once, after a demotion.
   */
  moderator: boolean;
  waiting: number;
}
export interface Cases {
  ref?: number;
  type: "cases";
  /**
   * The oldest 20.
   */
  rows: Case[];
  waiting: number;
}
export interface Case {
  id: number;
  kind: "name" | "message" | "result" | "copied" | "outlier";
  at: number;
  subject: Subject;
  /**
   * The subject's name at the time.
   */
  name: string;
  reporter?: Player;
  note?: string;
  chat: KeptLine[];
  result?: PastAttempt;
  original_player?: Player;
  original?: PastAttempt;
  /**
   * For `copied`: whether the line is so near the hints that good players can share it by chance.
   */
  obvious?: boolean;
  /**
   * For `outlier`: the median time of the leaders on that board.
   */
  field_time?: number;
}
/**
 * A player, as moderators see them.
 */
export interface Subject {
  player: Player;
  since: number;
  banned: boolean;
  moderator: boolean;
  /**
   * Their own name, while the rules refuse it and a stand-in is shown.
   */
  withheld_name?: string;
}
export interface KeptLine {
  player: Player;
  text: string;
  at: number;
  reported: boolean;
}
export interface FoundPlayers {
  ref?: number;
  type: "found_players";
  rows: Subject[];
  more: boolean;
}
export interface PlayerFile {
  ref?: number;
  type: "player_file";
  subject: Subject;
  rows: PastAttempt[];
  next?: string;
}
export interface ModerationLog {
  ref?: number;
  type: "moderation_log";
  rows: LogEntry[];
  next?: string;
}
export interface LogEntry {
  id: number;
  at: number;
  moderator?: Player;
  deed: "ban" | "unban" | "rename" | "void" | "mark_program" | "dismiss" | "reset_password" | "promote" | "demote";
  player: Player;
  old_name?: string;
  new_name?: string;
  /**
   * The race of a `void`.
   */
  code?: string;
  /**
   * What was dismissed.
   */
  case?: "name" | "message" | "result" | "copied" | "outlier";
}
export interface ServerError {
  ref?: number;
  type: "error";
  code:
    | "bad_message"
    | "unknown_type"
    | "unknown_game"
    | "bad_deck"
    | "hello_first"
    | "already_greeted"
    | "bad_token"
    | "bad_name"
    | "name_taken"
    | "bad_password"
    | "wrong_password"
    | "signed_out"
    | "banned"
    | "not_allowed"
    | "not_found"
    | "no_such_room"
    | "not_in_room"
    | "not_host"
    | "room_full"
    | "wrong_phase"
    | "removed"
    | "room_expired"
    | "seat_taken"
    | "too_soon"
    | "malformed_move"
    | "illegal_move"
    | "not_playing"
    | "attempt_over"
    | "hints_off"
    | "already_played"
    | "sealed"
    | "rate_limited"
    | "limit_reached"
    | "unavailable"
    | "internal";
  /**
   * The cause, in words for a player.
   */
  message: string;
  /**
   * The move that was refused.
   */
  seq?: number;
}
