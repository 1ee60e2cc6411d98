# A closure along a chain of 100,000 steps that is filtered afterwards: the next character of a text that is not deleted.
Decl after(Edit, Author, NextEdit, NextAuthor) bound [/number, /number, /number, /number].
Decl visible(Edit, Author) bound [/number, /number].

skips(E, A, F, B) :- after(E, A, F, B).
skips(E, A, G, C) :- after(E, A, F, B), !visible(F, B), skips(F, B, G, C).
result(E, A, G, C) :- visible(E, A), skips(E, A, G, C), visible(G, C).
