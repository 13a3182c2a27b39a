package lexicon

var numbers = []List{
	{Digit, `zero nought naught nil one two three four five six seven eight nine niner`},
	{Teen, `ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`},
	{Tens, `twenty thirty forty fourty fifty sixty seventy eighty ninety`},
	{Scale, `hundred thousand million billion trillion lakh+ crore+`},
	{Oh, `oh o`},
	{Repeat, `double triple treble quadruple`},
	{Point, `point`},
	{Joiner, `dash hyphen dot slash space then underscore`},
	{Spelling, `alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november oscar
		papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu capital uppercase lowercase`},
	// After a number, these say what it counts.
	{Measure, `am pm a_m p_m oclock sharp ms sec+ second+ min+ minute+ hr+ hour+ day+ night+ week+ month+ year+ decade+
		century centuries bc bce ad degree+ fahrenheit celsius kelvin percent per_cent mm cm km mi ft metre+ meter+
		kilometre+ kilometer+ centimetre+ centimeter+ millimetre+ millimeter+ mile+ feet foot inch inches yard+ acre+
		hectare+ light_years square_feet square_metres square_meters square_miles square_kilometres square_kilometers
		mph kph kmh knot+ mg kg gram+ kilogram+ kilos lb+ oz ounce+ ton+ tonne+ ml litre+ liter+ gallon+ cup+ teaspoon+
		tablespoon+ calorie+ kcal watt+ kw kwh volt+ hz khz mhz ghz hpa ppm rpm bpm kb mb gb tb mbps byte+ bit+ pixel+ px
		people inhabitants residents children species step+ times point+ star+ word+ page+ line+ digit+ character+
		item+ file+ result+ option+ song+ stop+ block+ vote+ test+`},
	// Before a number, these say what it is the name of.
	{Label, `flight route highway interstate bus train platform terminal room floor level channel page chapter line row
		section article version issue episode season track model size port error status exit windows apollo boeing
		isbn error_code status_code exit_code area_code country_code response_code zip_code postal_code post_code`},
	{Arithmetic, `answer equals times divided multiplied squared cubed root factorial power`},
	{Dating, `in since from by until till of at around before after during between circa year early late
		january february march april may june july august september october november december`},
}

var grammar = []List{
	{Function, `a an the this that these those there here it its thats theres heres whats lets i im ill ive id me my mine
		we were weve us our you your youre youll youve youd yours he hes him his she shes her they theyre them their
		is are was be been being am has have had do does did will would can could shall should must might not no
		isnt arent wasnt dont doesnt didnt wont cant cannot and or but so if as than then because while when where which
		who whose what how why of in on at to for from with without by about into onto over under up down off out
		through across along near past toward towards after before between during until since around per via
		all any some each every both either more most less many much few other another same such very too also just
		only still now again already currently exactly please today tonight tomorrow yesterday last next away yes`},
	{Copula, `is are was were be its thats reads remains equals becomes`},
	{Pointing, `it its that thats this here heres use try enter type say`},
	{Possessive, `your my his her their our`},
	{Person, `you youre youve youll he hes she shes him`},
	{Having, `you_have youve_got you_also_have you_still_have you_now_have you_only_have you_currently_have you_had
		you_have_got youve_only_got youve_still_got`},
	{Opener, `sure okay ok alright all right well yes no yeah certainly absolutely of course sorry hello hi hey thanks
		thank you good morning afternoon evening great actually unfortunately however so oh hmm by the way`},
	{Abbreviation, `mr mrs ms dr prof sr jr st mt rd ave av avda blvd ln ct hwy apt ste fl bldg ul al str rkp krt pl
		-str nr vs approx acct ext tel inc ltd`},
	// What is said about a password without being one.
	{State, `wrong incorrect correct right invalid valid expired required needed missing empty blank weak strong long short
		secure insecure safe unsafe private secret hidden saved stored set reset changed updated sent ready done fine good
		great bad okay ok sure sorry new old case easy hard simple unique random important protected encrypted compromised
		locked unlocked open closed printed written shown usually often never always best better one something like
		clean correctly broken working running failing slow fast elegant readable
		continue proceed log login sign unlock confirm access connect anyone someone anybody keep make protect get see`},
	// What is said as a whole sentence without being a value.
	{Answer, `true false possible late early sunny cloudy rainy raining snowing windy foggy clear warm cold hot cool mild dry
		noon midnight monday tuesday wednesday thursday friday saturday sunday hello hi hey thanks goodbye bye goodnight
		welcome certainly absolutely alright understood noted enjoy perfect excellent nice wonderful congratulations
		cancelled canceled stopped paused playing finished yeah yep nope maybe indeed wow oops hmm first soon later`},
	{Harmless, `dress_code source_code morse_code qr_code bar_code genetic_code tax_code building_code colour_code color_code
		promo_code discount_code claude_code rolling_pin safety_pin bowling_pin password_manager+ into_account
		ip_address web_address mac_address via_route via_highway tropic_of_cancer computer_virus greeting_card+
		birthday_card+ graphics_card+ sim_card+ sd_card+ work_life_balance white_balance`},
}
