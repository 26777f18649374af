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

func TestEqualThingsAreEqual(t *testing.T) {
	for _, pair := range [][2]string{{"\u200fعندي  موعد\n", "عندي موعد"}, {"ﻣﺮﺣﺒﺎ", "مرحـــبا"}, {"رقم ٣", "رقم ۳"}, {"Yes", "yes"}} {
		if Key(pair[0]) != Key(pair[1]) {
			t.Errorf("%q are two entries", pair)
		}
	}
	if Key("عَلَم") == Key("عِلْم") || Clean("\u200f \u202b") != "" {
		t.Error("vowels must count, and invisible marks must not")
	}
	if Fold("sara ") != Fold("Sara") || Fold("سارة") != Fold("ساره") || Fold("?") == Fold("!") {
		t.Error("names are not compared as people mean them")
	}
	if !Matches("اين", "أين الحمام؟") || !Matches("WHERE حمام", "أين الحمام؟", "Where is it") || Matches("متى", "أين") {
		t.Error("a search does not find what it should")
	}
}
