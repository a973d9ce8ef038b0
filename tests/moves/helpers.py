from games.models import LogEntry


def log(attempt):
    entries = LogEntry.objects.filter(attempt=attempt["id"]).order_by("version")
    return list(entries.values_list("action", flat=True))


def answer(socket):
    frame = socket.until(lambda frame: frame["type"] != "race")
    return frame.get("attempt") or frame["error"]


def send(socket, version, *moves):
    """The attempt, or the error."""
    socket.send("moves", version=version, moves=moves)
    return answer(socket)


def post(caller, attempt, *moves):
    """The attempt, or the error."""
    body = {"version": attempt["version"], "moves": moves}
    reply = caller.send("POST", f"/attempts/{attempt['id']}/moves", body).json()
    return reply.get("error", reply)
