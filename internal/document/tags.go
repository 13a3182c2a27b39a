package document

import "bufio"

const maxAttributes = 1000

// A tagGuard refuses a tag with very many attributes, which package xml would hold at many times their size.
type tagGuard struct {
	*bufio.Reader
	inTag      bool
	quote      byte
	attributes int
}

// ReadByte is all that package xml calls.
func (g *tagGuard) ReadByte() (byte, error) {
	b, err := g.Reader.ReadByte()
	switch {
	case b == '<':
		g.inTag, g.quote, g.attributes = true, 0, 0
	case !g.inTag:
	case g.quote != 0:
		if b == g.quote {
			g.quote = 0
		}
	case b == '>':
		g.inTag = false
	case b == '"' || b == '\'':
		if g.quote, g.attributes = b, g.attributes+1; g.attributes > maxAttributes {
			return 0, ErrDamaged
		}
	}
	return b, err
}
