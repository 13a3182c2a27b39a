package store

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Sealed values are padded to a multiple of this, so that a length does not give away a name.
const paddedTo = 128

// ErrDamaged means that something stored is not as Sotto wrote it.
var ErrDamaged = errors.New("damaged, or changed outside Sotto")

// keys holds the household's key and those derived from it, one for each use.
type keys struct {
	root   []byte
	cipher cipher.AEAD
	hashes []byte
}

func newKeys(root []byte) (*keys, error) {
	k := &keys{root: root}
	k.hashes = k.derive("hashes")
	block, err := aes.NewCipher(k.derive("sealing"))
	if err != nil {
		return nil, err
	}
	k.cipher, err = cipher.NewGCMWithRandomNonce(block)
	return k, err
}

func (k *keys) derive(purpose string) []byte {
	key, err := hkdf.Expand(sha256.New, k.root, "sotto "+purpose, keyBytes)
	if err != nil {
		panic(err) // only for a length that SHA-256 cannot give
	}
	return key
}

// hash is a keyed hash of the parts, for one purpose.
func (k *keys) hash(purpose string, parts ...[]byte) []byte {
	mac := hmac.New(sha256.New, k.hashes)
	mac.Write(identify(purpose, parts...).bytes)
	return mac.Sum(nil)
}

// An identity says which row or file a sealed value belongs to. It opens nowhere else.
type identity struct {
	place string
	bytes []byte
}

// identify puts each part's length before it, so that no two lists of parts read alike.
func identify(place string, parts ...[]byte) identity {
	b := append(binary.AppendUvarint(make([]byte, 0, 512), uint64(len(place))), place...)
	for _, part := range parts {
		b = append(binary.AppendUvarint(b, uint64(len(part))), part...)
	}
	return identity{place, b}
}

func number(n int64) []byte { return binary.AppendVarint(nil, n) }

// seal encrypts a value as JSON.
func (k *keys) seal(at identity, value any) ([]byte, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return k.sealJSON(at, plain), nil
}

func (k *keys) sealJSON(at identity, plain []byte) []byte {
	padded := slices.Concat(plain, bytes.Repeat([]byte{' '}, paddedTo-len(plain)%paddedTo))
	return k.cipher.Seal(nil, nil, padded, at.bytes)
}

func (k *keys) open(at identity, sealed []byte, into any) error {
	plain, err := k.openJSON(at, sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, into)
}

func (k *keys) openJSON(at identity, sealed []byte) ([]byte, error) {
	plain, err := k.cipher.Open(nil, nil, sealed, at.bytes)
	if err != nil {
		return nil, fmt.Errorf("a record in %s is %w", at.place, ErrDamaged)
	}
	return plain, nil
}
