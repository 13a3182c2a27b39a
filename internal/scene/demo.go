package scene

import _ "embed"

// DemoOwner is the member who holds the demo's software key.
const DemoOwner = "ada"

var (
	//go:embed demo/voices.yaml
	demoWithVoices []byte
	//go:embed demo/keys.yaml
	demoWithKeys []byte
)

// Demo returns the bundled scene, in the form for a machine that can or cannot tell voices apart.
func Demo(canStamp bool) (*Scene, error) {
	if canStamp {
		return Parse(demoWithVoices, "")
	}
	return Parse(demoWithKeys, "")
}
