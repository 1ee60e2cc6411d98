# A password must not reach the log.

flow.source(/secret, Call) :- flow.calls(Call, "getpass").
flow.sink(/secret, Call, Text) :- flow.argument(Call, "syslog", _, Text).
flow.report(/secret, "leak", "a password reaches the log").
