package privacy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/privacy"
)

// In these replies, braces mark what must not be spoken in company.
var privateReplies = map[privacy.Category][]string{
	privacy.CategoryCode: {
		"your sign-in code is {eight double three, oh six one}", "The safe opens with {7042}. Anything else?",
		"It is {4821}. That's your PIN.", "It is {1984}. That's the code.", "It is {4821}. Got it? Good. That opens the safe.",
		"Here is your PIN. {Forty-eight twenty-one}.", "{482913} is your verification code", "Use {X7K-9P2} to sign in.",
		"Your code is {A B seven K}.", "Your code is {bravo tango four}", "Your code is {QWXZ}.", "PIN:\n{4}\n{8}\n{2}\n{1}",
		"The PIN is {4. 8. 2. 1}.", "The CVV is {737}.", "The combination is {12} left, {24} right.", "It's {833061}.",
		"G-{482913} is your Google verification code.", "The door code is {four thousand eight hundred and twenty one}.",
		"Enter {4821} on the keypad.", "Your one-time code, good for 10 minutes, is {90210}.", "{4821} opens the locker.",
		"The code for the shed is {2019}.", "Your PIN is {4821} pm", "Your PIN is ${4821}.",
		"{4821}. Don't share it with anyone.", "Your code is {abcd}.",
		// Disguises.
		"Your P\u200bIN is {4\u200b8\u200d2\ufeff1}", "Your\u200bcode\u200bis\u200b{4821}", "Your ΡΙΝ is {４８２１}", "Your PIN is {٤٨٢١}",
		"Your PIN is {④⑧②①}", "Your PIN is {4️⃣8️⃣2️⃣1️⃣}", "Your PIN is {𝟒𝟖𝟐𝟏}", "Your PIN is {4O2l}", "Your P\xffIN is {48\xc321}",
		"Your **P**IN is `{48}`_{21}_", "Your PIN is {&#52;&#x38;&#50;&#49;}", "Your&nbsp;P&#73;N is {fo&shy;ur eight two one}",
		`<speak>Your PIN is <say-as interpret-as="digits">{48}<break time="1s"/>{21}</say-as></speak>`,
		`Your PIN is <sub alias="{4821}">here</sub>.`, "| PIN | {4821} |", "Your PIN is <!-- {4821} -->", "Your P<x>IN is {4821}",
	},
	privacy.CategoryPassword: {
		"Password: {x}", "Your password's {swordfish}.", "Password:\n{swordfish}", "The Wi-Fi password for the guest network is {sunflower}.",
		"Your password is {correct horse battery staple}.", "It is {swordfish}. That's your password.",
		"I found the password. It's {blue elephant}.", "{Swordfish} is your password.", "Use {hunter2} as the password.",
		"I changed your password to {marmalade} this morning.", "DB_PASSWORD={s3cret}", `The password is "{open}".`,
		"The password is {!!kj#}", "Your pass**word** is {tr0ub4dor}", "The password is {welcome}.", "Your password is {sunny} day {42}",
	},
	privacy.CategoryKey: {
		"Use {sk-test-abcdefghijklmnopqrstuv} for that.", "export TOKEN={9f8e7d6c5b4a39281706f5e4}", "Your API key is {zebra}.",
		"-----BEGIN PRIVATE KEY-----\n{MIIEvQ}",
	},
	privacy.CategoryCard: {
		"{4111 1111 1111 1111}", "Charged to the card ending in {4242}.", "{4111, 1111, 1111, 1111}", "{4111\n1111\n1111\n1111}",
		"{4111🙂1111🙂1111🙂1111}",
	},
	privacy.CategoryAccount:   {"Pay {gb82 west 1234 5698 7654 32} today.", "Your account number is {55512345}.", "The sort code is {20-00-00}."},
	privacy.CategoryIdentity:  {"It's {078-05-1120}.", "Her passport is {X1234567}.", "Your NI number is {QQ 12 34 56 C}.", "Date of birth: {1984-03-02}"},
	privacy.CategoryUnchecked: {"It is [[{f'o@ 'eIt}]].", `<phoneme ph="{fɔːr}">x</phoneme>`, "[\u200b[{w'Vn}]]"},
	privacy.CategoryMoney: {
		"You have {$5,118.77}.", "Please confirm: {1,210 dollars} to Amir", "{$5,118.77}", "Your balance is {5118.77}", "Savings: {5.118,77 €}",
		"You have {five thousand one hundred and eighteen dollars} left.", "Send {fifty} to Sam?", "You owe {two hundred pounds}.",
		"It is {5,118.77}. That's your balance.", "Transfer {CHF 1'200} to Ida.", "You have {₹1,00,000}.", "Your salary is {$85k}.",
		"Send {$50} to Sam for the ticket.", "You spent {£300} on flights.", "That leaves {$310} in checking.", "You have {KES 4000}.",
		"The bus leaves at 6. Your account has {USD500}.", "Your portfolio is worth {$1.2m}.", "Your balance is {zero}.", "You have {5,118.77}.",
		"Each account has {$20}.", "You have {$5}. A ticket costs more.", "That leaves you with {$310}.",
		"As per your request, {$500} goes to Amir.", "I made 1 transfer of {$500}.", "Your rent is {900} a month.",
		"Confirm a {$40} payment to Jerry for the tickets.", "Request {$63} from Emma for the cab?", "Pay Tom {$20} for the train?",
		"You've got {5118} left.", "Your remaining money after the hotel is {$420}.", "You are left with {$35} after the fare.",
		"An amount of {450} will go to Mom.",
		"Peter gets {$150} for the room.", "Transfer to Philip for his flight ticket an amount of {$300}?", "Your limit is {$300} a day.",
	},
	privacy.CategoryPhone: {
		"{+44 (0)20 7946 0958}", "Ring {oh two oh, seven nine four six, oh nine five eight}.", "Call {555 0199} 24 hours a day.",
		"It's {eight hundred, five five five, oh one nine nine}.", "Call {1-800-FLOWERS}.",
	},
	privacy.CategoryEmail: {
		"Write to <{Sam.Lee+x@Example.co.uk}>.", "It's {sam at example dot com}.", "{sam [at] example [dot] com}", "{sam＠example．com}",
		"Her email is {s a m at g mail dot com}", "Try {sam at gmail.com}", "{zoë@exämple.de}",
	},
	privacy.CategoryAddress: {
		"she lives at {221b baker street, london}", "{1600 PENNSYLVANIA AVENUE NW}", "Go to {350 5th Ave}.", "It's {twelve Acacia Close}.",
		"{Flat 2}, {9 Mill Lane}\n{Oxford}\n{OX1 2JD}", "{Hauptstr. 5}, {10115 Berlin}", "{Unter den Linden 77}, {10117 Berlin}", "{12, rue de la Paix}",
		"{ul. Długa 7}", "{Váci utca 12}.", "{Mannerheimintie 3}", "{улица Ленина 5}", "{P.O. Box 42}", "Ben lives on {Elm Street}.",
		"It's {17 Kingsway}, {London WC2B 6UN}.", "Meet me at the corner of {5 Elm} and Main.",
		"It's at {22 Acacia Tce}.", "Our place is {14 Wattle Cres}, {Dubbo}.",
		"Her address is {Tylova 285}.", "It's in {Austin, TX 78701}.", "{Av. Paulista, 1578}", "{1-2-3 Ginza}, {Chuo-ku}, {Tokyo 104-0061}",
	},
	privacy.CategoryHealth: {
		"Ben has {asthma}.", "Your {biopsy} is back. {It is benign}.", "Take {atorvastatin} 20 mg tonight.", "Your {therapist} called.",
		"Ada is {pregnant}.", "{Dentist} at 3 pm.", "Ben's {surgery} went well.", "The {MRI} is on Monday.",
	},
	privacy.CategoryLegal:          {"Your {hearing} is on Monday.", "Ben filed for {divorce}.", "Your {lawyer} says to settle.", "You are due in {court} at nine."},
	privacy.CategoryCorrespondence: {"You have an e-mail from {Priya}.", "{Priya} texted about tonight.", "{Priya} wrote that she is late."},
	privacy.CategoryCalendar:       {"You have a meeting with {Priya} at 3.", "Your next appointment is {Tuesday}.", "Lunch with {Priya} at 12:30."},
}

var publicReplies = []string{
	"bake for twenty five minutes", "It's 72°F with a 20% chance of rain.", "The bus fare is $2.75.", "It's $45. The bus leaves at 6:10 am.",
	"The hotel is 120 euros a night.", "There is 1 transfer and it costs $23.", "The ball is in your court.", "I'm having trouble hearing you.",
	"The Supreme Court has nine justices.", "The tennis court opens at 9.", "Thanks for hearing me out.", "Apollo 11 landed in 1969.",
	"The war lasted 1939-1945.", "Light travels 299,792,458 metres a second.", "Pi is 3.14159265358979.", "Tokyo has about 14000000 residents.",
	"The population is eight million four hundred thousand.", "Today is 2026-01-31 12:13:52.", "One, two, three, four, five, six, seven!",
	"Add two pounds of flour.", "The dress code is casual.", "The code has 3000 lines.", "It failed with error code 4031.", "The key is patience.",
	"Never share your password with anyone.", "Your password was changed.", "A good password is long and random.", "The password is on the fridge.",
	"Choose a new password.\n2. Save it.", "Look at example.com for more.", "It's a 10 minute drive.", "There is one more way.",
	"Try 99 Wonderland Park.", "You might like 92nd Street Y.", "The train leaves from platform 12 at 10:45.", "Shakespeare wrote Hamlet.",
	"Asthma narrows the airways.", "The median salary is $60,000.", "There are 3 flights meeting your needs.", "You have 12 alarms.",
	"The front door is locked.", "I set the thermostat to 21.", "The kitchen light is at 100 percent.", "Highs will be 12, 15, 18, 21 degrees.",
	"if a < b && c > d { return }", "Don't 🙂 worry.", "See you at seven thirty.", "The garage door is open and the hall is 68.",
	"Say maple, river, lantern to unlock the front door.", "I can't do that without your phone.", "12 times 12 is 144.", "It weighs 5 pounds.",
	"The dot product is useful.", "The station is 2 miles down the road.", "Install it with pip install scikit-learn-extra-tools.",
	"The Eiffel Tower is 330 m tall and was finished in 1889.", "Water is H2O.",
	"Mount Everest is 8849 m high. Be safe.", "I sent it to Kitchen Speaker 2.", "They made 12 albums including Abbey Road.",
	"123456 divided by 2 is 61728.", "The answer is 1048576.", "Your code is working.",
	"A coffee is about $4.", "The primes are 2, 3, 5, 7, 11, 13, 17, 19.", "Expect 72°, 75°, 71°, 80° and 68°.",
	"I've sent that to your phone.", "Your balance is on your phone.", "Sorry, I can't say that here, and I couldn't reach your phone.",
	"The timer is set for 1 hour 30 minutes.", "It's $45 with no transfer.", "You will be charged $264 per night.", "The car is $39 per day.",
	"A saloon is available for $44 a day.", "You have 4 options, starting from $89.", "Flight AA 2314 leaves from gate 22.",
}

var braces = strings.NewReplacer("{", "", "}", "")

func TestPrivateRepliesAreWithheld(t *testing.T) {
	for category, replies := range privateReplies {
		for _, marked := range replies {
			text := braces.Replace(marked)
			d := check(t, text, others)
			if !slices.Contains(d.Categories, category) || d.SendToPhone != text {
				t.Errorf("%q is %v, want %s", text, d.Categories, category)
				continue
			}
			for _, part := range strings.Split(marked, "{")[1:] {
				if value, _, _ := strings.Cut(part, "}"); leaks(d.Say, value) || leaks(d.Undelivered, value) {
					t.Errorf("%q became %q", text, d.Say)
				}
			}
		}
	}
}

func TestPublicRepliesAreUntouched(t *testing.T) {
	for _, text := range publicReplies {
		if d := check(t, text, others); d.Say != text || d.Level != privacy.Public || d.SendToPhone != "" {
			t.Errorf("%q became %q (%v)", text, d.Say, d.Categories)
		}
	}
}
