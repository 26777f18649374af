package web

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"bayan/internal/rig"
)

func TestPeopleSignInAndProgramsKeepBasicAuthentication(t *testing.T) {
	const password, chosen = "a long password", "another long one"
	file := filepath.Join(t.TempDir(), "password.json")
	rig.Check(rig.Must(OpenChosen(file)).Set(chosen))
	login := &Login{Password: password, Chosen: rig.Must(OpenChosen(file))}
	var cookie string
	expect := func(request, body string, status int, text string, headers ...string) http.Header {
		t.Helper()
		method, path, _ := strings.Cut(request, " ")
		r, w := httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Cookie", cookie)
		for i := 0; i < len(headers); i += 2 {
			r.Header.Set(headers[i], headers[i+1])
		}
		login.Protect(hello).ServeHTTP(w, r)
		if w.Code != status || !strings.Contains(w.Body.String(), text) {
			t.Errorf("%s %q gave %d %.60q", request, headers, w.Code, w.Body)
		}
		return w.Header()
	}
	program := expect("GET /", "", 401, "needs the site's password")
	person := expect("GET /", "", 401, "sign-in.js", "Sec-Fetch-Dest", "document")
	if program.Get("WWW-Authenticate") == "" || person.Get("WWW-Authenticate") != "" {
		t.Error("only a program must be asked for Basic authentication")
	}
	for _, known := range []string{password, chosen} {
		expect("GET /", "", 200, "hello", "Authorization", rig.Login("", known).Authorization)
	}
	expect("POST /sign-in", `{"password":"a guess"}`, 403, "كلمة المرور غير صحيحة", "Accept-Language", "ar")
	cookie, _, _ = strings.Cut(expect("POST /sign-in", `{"password":"`+chosen+`"}`, 204, "").Get("Set-Cookie"), ";")
	expect("GET /", "", 200, "hello")
	expect("POST /sign-out", "", 204, "")
	expect("GET /", "", 401, "")

	login.Password = ""
	expect("GET /", "", 401, "")
	expect("GET /health", "", 200, "hello")
	if left := rig.FilesWith(filepath.Dir(file), []byte(chosen)); left != nil {
		t.Errorf("the password is in %v", left)
	}
}
