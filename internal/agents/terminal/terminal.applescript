-- Arguments: check, look, write or enter; the tab's device; the text.
on run argv
	set {theAction, theDevice, theWords} to argv
	if application "Terminal" is not running then return "closed"
	if theAction is "check" then
		tell application "Terminal" to count windows
		tell application "System Events" to set trusted to UI elements enabled
		if not trusted then error number 1002
		return "ok"
	end if
	if not inFront(theDevice) then return "behind"
	if theAction is "look" then
		tell application "Terminal" to set shown to contents of selected tab of front window
		return "ok" & linefeed & shown
	else if theAction is "write" then
		-- "do script" would add Return. Keystrokes go to whatever is in front, so that is checked every few.
		set total to length of theWords
		repeat with here from 1 to total by 8
			set there to here + 7
			if there > total then set there to total
			set piece to text here thru there of theWords
			if not inFront(theDevice) then return "behind"
			tell application "System Events" to keystroke piece
		end repeat
	else if theAction is "enter" then
		tell application "Terminal"
			set theTab to selected tab of front window
			if tty of theTab is not theDevice then return "behind"
			do script "" in theTab
		end tell
	end if
	return "ok"
end run

on inFront(theDevice)
	tell application "Terminal"
		if not frontmost or (count windows) is 0 then return false
		return (tty of selected tab of front window) is theDevice
	end tell
end inFront
