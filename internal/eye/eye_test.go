package eye

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/draw"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

const (
	ada        = "london/001/neutral.jpg"
	adaSmiling = "london/001/smiling.jpg"
	ben        = "orl/s01/01.png"
	benAgain   = "orl/s01/03.png"
	cy         = "orl/s02/01.png"
	cyAgain    = "orl/s02/02.png"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadEye(t *testing.T) *Eye {
	e := must(Load(testkit.Models(t, model.FaceDetection, model.FaceRecognition)))
	t.Cleanup(e.Close)
	return e
}

func photo(t *testing.T, name string) image.Image {
	return must(ReadPhoto(testkit.Data(t, "faces/"+name)))
}

func household(t *testing.T, e *Eye) Gallery {
	return Gallery{"ada": must(e.Enrol(photo(t, adaSmiling))), "ben": must(e.Enrol(photo(t, benAgain)))}
}

// placed draws img over an area of a grey frame.
func placed(img image.Image, area image.Rectangle, width, height int) *image.RGBA {
	frame := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range frame.Pix {
		frame.Pix[i] = [4]uint8{120, 120, 120, 255}[i%4]
	}
	draw.BiLinear.Scale(frame, area, img, img.Bounds(), draw.Src, nil)
	return frame
}

// who lists the accepted members, with "" for each other face.
func who(g Gallery, faces []Face) (names []string) {
	for _, face := range faces {
		names = append(names, g.Stamp(face).Accepted())
	}
	slices.Sort(names)
	return names
}

func TestMatchesOpenCV(t *testing.T) {
	e, references := loadEye(t), testkit.Expected(t)
	want := references[slices.IndexFunc(references, func(r testkit.Reference) bool { return r.Box != nil })]
	img := must(ReadPhoto(testkit.Data(t, want.File)))
	p := newPicture(img)
	d := distinct(must(e.detect(p, views(p.bounds())[0])))[0]

	got := []float64{d.box.min.x, d.box.min.y, d.box.max.x - d.box.min.x, d.box.max.y - d.box.min.y}
	for _, landmark := range d.landmarks {
		got = append(got, landmark.x, landmark.y)
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1 }
	if !slices.EqualFunc(got, slices.Concat(want.Box, want.Points), near) || math.Abs(d.confidence-want.Score) > 0.01 {
		t.Errorf("got %.1f at %.2f, want %v %v at %v", got, d.confidence, want.Box, want.Points, want.Score)
	}
	var reference presence.Embedding
	for _, v := range want.UnitEmbedding {
		reference = append(reference, float32(v))
	}
	direct, closeUp := reference.Similarity(must(e.embed(p.crop(d)))), reference.Similarity(must(e.Faces(img))[0].Embedding)
	if t.Logf("cosine to the reference: %.3f, and %.3f after the close-up", direct, closeUp); direct < 0.98 || closeUp < 0.95 {
		t.Fail()
	}
}

func TestFacesAtAnySizeAndPlace(t *testing.T) {
	e := loadEye(t)
	g, a, b, c := household(t, e), photo(t, ada), photo(t, ben), photo(t, cy)
	for name, test := range map[string]struct {
		frame image.Image
		want  []string
	}{
		"empty room":       {SideBySide(), nil},
		"no pixels":        {image.NewRGBA(image.Rectangle{}), nil},
		"a sliver":         {image.NewRGBA(image.Rect(0, 0, 9000, 1)), nil},
		"tightly cropped":  {b, []string{"ben"}},
		"tight and large":  {placed(b, image.Rect(0, 0, 920, 1120), 920, 1120), []string{"ben"}},
		"very near":        {placed(a, image.Rect(-380, -480, 1020, 920), 640, 480), []string{"ada"}},
		"small in wide":    {placed(a, image.Rect(1500, 200, 1650, 350), 1920, 1080), []string{"ada"}},
		"on a tile's edge": {placed(a, image.Rect(660, 200, 1260, 800), 1920, 1080), []string{"ada"}},
		"shifted origin":   {copyOf(a).SubImage(image.Rect(151, 101, 600, 600)), []string{"ada"}},
		"side by side":     {SideBySide(a, b, c), []string{"", "ada", "ben"}},
		"a row of six":     {SideBySide(a, a, b, a, c, a), []string{"", "ada", "ada", "ada", "ada", "ben"}},
	} {
		if got := who(g, must(e.Faces(test.frame))); !slices.Equal(got, test.want) {
			t.Errorf("%s: saw %q, want %q", name, got, test.want)
		}
	}
}

func TestPoorFramesOfAMemberAreSeldomRejected(t *testing.T) {
	e := loadEye(t)
	rows := testkit.Manifest(t, "faces")
	var bands [3]int
	missed, tried := 0, 0
	for i := 0; i+1 < len(rows) && tried < 40; i += 8 {
		if rows[i].Identity != rows[i+1].Identity {
			continue
		}
		g := Gallery{"member": must(e.Enrol(must(ReadPhoto(rows[i+1].Path))))}
		img := must(ReadPhoto(rows[i].Path))
		size := img.Bounds().Size().Mul(32).Div(must(e.Faces(img))[0].Box.Dx())
		frame := placed(img, image.Rectangle{Max: size}.Add(image.Pt(200, 100)), 640, 480)
		tried++
		if faces := must(e.Faces(noisy(frame, 0.4, 4, uint64(i)))); len(faces) == 0 {
			missed++
		} else {
			bands[g.Stamp(faces[0]).Band]++
		}
	}
	t.Logf("%d dim, noisy faces 32 pixels wide: %d accepted, %d uncertain, %d rejected, %d missed",
		tried, bands[presence.Accept], bands[presence.Uncertain], bands[presence.Reject], missed)
	if bands[presence.Reject]+missed > tried/10 {
		t.Fail()
	}
}

func TestEnrol(t *testing.T) {
	e := loadEye(t)
	a, b, c := photo(t, ada), photo(t, ben), photo(t, cy)
	for _, test := range []struct {
		photos []image.Image
		want   error
	}{
		{[]image.Image{a, SideBySide()}, ErrNoFace},
		{[]image.Image{SideBySide(a, b)}, ErrTwoFaces},
		{[]image.Image{placed(a, image.Rect(0, 0, 90, 90), 640, 480)}, ErrFaceTooSmall},
		{[]image.Image{a, b}, ErrDifferentPeople},
		{[]image.Image{b, c, photo(t, benAgain), photo(t, cyAgain)}, ErrDifferentPeople},
	} {
		if _, err := e.Enrol(test.photos...); !errors.Is(err, test.want) {
			t.Errorf("got %v, want %v", err, test.want)
		}
	}

	var stored Profile
	if err := json.Unmarshal(must(json.Marshal(must(e.Enrol(a, photo(t, adaSmiling))))), &stored); err != nil {
		t.Fatal(err)
	}
	face := must(e.Faces(a))[0]
	if stamp := (Gallery{"ada": stored}).Stamp(face); stamp.Accepted() != "ada" {
		t.Errorf("a stored profile gave %+v", stamp)
	}
	if stamp := (Gallery{"ada": stored, "twin": stored}).Stamp(face); stamp.Band != presence.Uncertain {
		t.Errorf("two members who fit gave %+v", stamp)
	}
	if stamp := (Gallery{"faceless": {}}).Stamp(face); stamp != (presence.Stamp{}) {
		t.Errorf("an empty profile gave %+v", stamp)
	}
}

func TestAlignmentUndoesAnyPose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sin, cos := math.Sincos(rapid.Float64Range(-3, 3).Draw(t, "angle"))
		scale, shift := rapid.Float64Range(0.1, 20).Draw(t, "scale"), rapid.Float64Range(-1e3, 1e3).Draw(t, "shift")
		var moved [5]point
		for i, p := range template {
			moved[i] = point{scale*(cos*p.x-sin*p.y) + shift, scale*(sin*p.x+cos*p.y) - shift}
		}
		m := alignment(moved)
		for i, p := range moved {
			if math.Hypot(m[0]*p.x+m[1]*p.y+m[2]-template[i].x, m[3]*p.x+m[4]*p.y+m[5]-template[i].y) > 1e-6 {
				t.Fatalf("landmark %d misses the template", i)
			}
		}
	})
}

func TestEverySmallFaceIsWholeInOneOfAFewViews(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, rapid.IntRange(1, 9000).Draw(t, "width"), rapid.IntRange(1, 9000).Draw(t, "height"))
		x, y := rapid.Float64Range(0, float64(bounds.Dx())).Draw(t, "x"), rapid.Float64Range(0, float64(bounds.Dy())).Draw(t, "y")
		all := views(bounds)
		finest := 0.0
		for _, v := range all {
			finest = max(finest, v.scale)
		}
		face := box{point{x - 30/finest, y - 30/finest}, point{x + 30/finest, y + 30/finest}}
		if len(all) > 11 || !slices.ContainsFunc(all, func(v view) bool { return v.scale == finest && !v.cuts(face, bounds) }) {
			t.Fatalf("views %+v", all)
		}
	})
}
