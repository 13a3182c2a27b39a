// Package browsertest holds the tests that use the web app as a household does:
// the real `sotto serve`, in real Chromium with its fake microphone, fake camera and virtual authenticator.
//
// To look at every screen, at desktop and phone width, light and dark:
//
//	SOTTO_SCREENSHOTS=DIR go test ./internal/web/browsertest -run Screens
//
// SOTTO_SCREEN keeps only the screens whose names begin with it. A test that fails leaves its last pictures in DIR too.
package browsertest
