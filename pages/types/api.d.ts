// The API's types, for the scripts' JSDoc. `npm run lint` generates openapi.d.ts from docs/openapi.yaml.
import type { components, paths } from "./openapi";

type Schemas = components["schemas"];

export type Advice = Schemas["Advice"];
export type Analysis = Schemas["Analysis"];
export type AttemptReply = Schemas["Attempt"];
/** In the browser, a card that it has never been shown has a name that starts with "?". */
export type Board = Schemas["Board"];
export type FairPlay = Schemas["FairPlay"];
export type Game = Schemas["Game"];
export type GameReview = Schemas["Review"];
export type Hint = Schemas["Hint"];
export type LossReason = Schemas["LossReason"];
export type MoveVerdict = Schemas["MoveVerdict"];
export type Pending = Schemas["Pending"];
export type Player = Schemas["Player"];
export type Preferences = Schemas["Preferences"];
export type Problem = Schemas["Problem"];
export type Puzzle = Schemas["Puzzle"];
export type PuzzleOutcome = Schemas["PuzzleOutcome"];
export type Queue = Schemas["Queue"];
export type Race = Schemas["Race"];
export type Racer = Schemas["Racer"];
export type Replay = Schemas["Replay"];
export type Rules = Schemas["Rules"];
export type Snapshot = Schemas["AttemptSnapshot"];
export type Standing = Schemas["Standing"];
export type Stretch = Schemas["Stretch"];
export type Tournament = Schemas["Tournament"];
export type TournamentEntry = Schemas["TournamentEntry"];
export type TournamentGame = Schemas["TournamentGame"];
export type TournamentState = Omit<Schemas["StandingsFrame"], "type">;

/** Any frame that the server sends on a socket. */
export type ServerFrame = Schemas[Extract<keyof Schemas, `${string}Frame`>];

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** The JSON of a successful reply, such as `ReplyTo<"GET", "/me">`. */
export type ReplyTo<M extends Method, Path extends string> = SuccessBody<Operation<M, Path>>;

/** `Path` itself, or `never` if the schema has no such operation, so that the call does not compile. */
export type KnownPath<M extends Method, Path extends string> = [Operation<M, Path>] extends [never] ? never : Path;

/** Turns "/races/{id}/join" into the type of the template literal that a script writes. */
type Template<Route> = Route extends `${infer Start}{${string}}${infer Rest}`
  ? `${Start}${string}${Template<Rest>}`
  : Route;

type RouteOf<Path> = Path extends `${infer Bare}?${string}`
  ? RouteOf<Bare>
  : { [R in keyof paths]: [Template<R>, Path] extends [Path, Template<R>] ? R : never }[keyof paths];

type Operation<M extends Method, Path> = ValueAt<paths[RouteOf<Path>], Lowercase<M>>;

type SuccessBody<Op> = ValueAt<
  ValueAt<ValueAt<ValueAt<Op, "responses">, 200 | 201 | 202>, "content">,
  "application/json"
>;

type ValueAt<T, Key> = T extends unknown ? T[Key & keyof T] : never;
