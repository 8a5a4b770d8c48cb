package graph

import (
	"reflect"
	"strings"
	"testing"
)

// A method is asked only about the features that it knows. So a new field that restricts or weighs paths
// needs a feature of its own, or every method would overlook it. Only then does its name go here.
func TestEveryFieldIsSeenByFeatures(t *testing.T) {
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[Graph]():       "Steps Origin End Spread IsCover Region Modes Zones Via Obstruction Avoids Effects Divisors Statistic Period Best States IsChain Unreachable HasSides Sides Pieces walls space",
		reflect.TypeFor[Spread]():      "Starts Ends Limits Steps First Last HasNoLength shortest",
		reflect.TypeFor[Avoidance]():   "OfEdges Hamiltonian Uncounted Closed Via Stops HasLength Longest",
		reflect.TypeFor[Mode]():        "Arcs Zone Starts Ends AtStart AtEnd",
		reflect.TypeFor[Arc]():         "Step To Effect",
		reflect.TypeFor[Zone]():        "Guard Closed Via After Before",
		reflect.TypeFor[Effect]():      "Step Weight Adds Marked",
		reflect.TypeFor[Obstruction](): "Slide Corners Edges passages lanes",
	} {
		var names []string
		for field := range typ.Fields() {
			names = append(names, field.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%v has the fields %s, but Features knows %s", typ, got, want)
		}
	}
}
