// Package shell splits text into words as this system's command line does.
package shell
