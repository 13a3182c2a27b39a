// Package injection holds only tests. They run the real assistant on a language model that obeys whatever is planted in what it reads.
package injection
