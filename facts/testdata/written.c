void greet(void) {
	say ("é"); *tally = 1;
}
