package site_test

import (
	"os"
	"testing"
	"testing/synctest"
	"time"

	"bayan/internal/rig"
	"bayan/pipeline/site"
)

func TestAGiftIsDeletedAfterThirtyDaysThoughNobodyLooks(t *testing.T) {
	const day = 24 * time.Hour
	folder, motion := t.TempDir(), rig.Demos()[0].Guide
	synctest.Test(t, func(t *testing.T) {
		gifts := site.Gifts(folder)
		rig.Check(gifts.Add(site.Words{Text: "نعم"}, motion, false))
		go gifts.Sweep(t.Context())
		for _, want := range []int{1, 0} {
			time.Sleep(16 * day)
			if files := rig.Must(os.ReadDir(folder)); len(files) != want {
				t.Errorf("want %d files, got %v", want, files)
			}
		}
	})
}
