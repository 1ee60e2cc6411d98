# A password must not reach the log.

flow.source(/secret, Call) :- flow.calls(Call, "getpass").
flow.sink(/secret, Call, Text) :- flow.argument(Call, "syslog", _, Text).
finding("leak", Call, "a password reaches the log") :- flow.reaches(/secret, _, Call).
finding.step("leak", Call, Order, Place, Message) :- flow.path(/secret, Call, Order, Place, Message).
