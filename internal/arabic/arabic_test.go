package arabic

import (
	"slices"
	"testing"
)

func TestSpellingsOfOneTextHaveTheSameWords(t *testing.T) {
	for _, pair := range [][2]string{
		{"أَيْنَ الـمُسْتَشْفَى؟", "اين مستشفي"},
		{"رقم ١٢، بالبطاقة.", "رقم 12 بطاقه"},
		{"Thank you!", "thank  you"},
	} {
		if a, b := Stems(pair[0]), Stems(pair[1]); !slices.Equal(a, b) {
			t.Errorf("%q and %q differ", a, b)
		}
	}
	if got := Stems("لا ألم"); !slices.Equal(got, []string{"لا", "الم"}) {
		t.Errorf("short words became %q", got)
	}
}
