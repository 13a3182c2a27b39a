-- Arguments: check, look, write or enter; the session's device; the text.
on run argv
	set {theAction, theDevice, theWords} to argv
	set returnKey to character id 13
	set okay to "ok" & linefeed
	if application id "com.googlecode.iterm2" is not running then return "closed"
	tell application id "com.googlecode.iterm2"
		set windowCount to count windows
		if theAction is "check" then return okay
		if not frontmost or windowCount is 0 then return "behind"
		set theSession to current session of current window
		if tty of theSession is not theDevice then return "behind"
		if theAction is "look" then return okay & (text of theSession)
		if theAction is "write" then tell theSession to write text theWords newline no
		if theAction is "enter" then tell theSession to write text returnKey newline no
	end tell
	return okay
end run
