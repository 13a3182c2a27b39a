package lexicon

var places = []List{
	// English kinds of street, which follow the house number and the name.
	{Street, `street st road rd avenue ave boulevard blvd lane ln terrace crescent parkway pkwy highway hwy mews esplanade
		turnpike expressway freeway causeway broadway cres tce gdns pde hts trl`},
	{MaybeStreet, `drive dr way place pl court ct close square sq circle cir row walk trail grove gardens hill rise parade
		quay wharf alley loop pike plaza path pass crossing heights ridge view green circuit mall bypass vale
		chase wynd promenade ter pky`},
	// Kinds of street that come before the name.
	{StreetFirst, `rue avenue av boulevard bd chemin allée impasse quai cours via viale vicolo corso piazza piazzale largo
		strada contrada calle avenida avda carrer carrera carretera camino paseo plaza plaça ronda rambla travesía
		rua travessa praça alameda estrada rodovia ul ulica ulice aleja aleje plac osiedle náměstí třída trg bulevar
		bulevardul calea jalan jl lorong улица ул проспект переулок вулиця οδός λεωφόρος πλατεία`},
	// Kinds of street that come after the name, or end it, and before the number.
	{StreetLast, `straße strasse str gasse weg platz allee damm ufer straat laan plein gracht vej gade vei veien gata gatan
		väg vägen katu tie utca u út útja tér körút krt rkp köz cesta ulica tänav tee maantee põik iela gatvė caddesi cad
		sokak sokağı sok marg chome
		-strasse -str -gasse -weg -platz -allee -damm -ufer -graben -markt -steig -chaussee -straat -laan -plein -gracht
		-kade -dijk -singel -dreef -vej -gade -stræde -vænget -vei -veien -vegen -gata -gatan -vägen -gränd -stigen -torget
		-backen -bakken -katu -ntie -kuja -polku -braut -vegur -stræti -stígur`},
	{Dwelling, `apt apartment suite ste flat unit bldg building floor box`},
	// These end the name of a district, after a hyphen, where addresses go by blocks.
	{District, `ku shi cho machi gu dong ro gil`},
	// These are addresses with any number.
	{Postal, `po_box p_o_box post_office_box postbox postbus postboks postfach apartado boîte_postale caixa_postal
		casella_postale psc apo fpo dpo usns uss usnv uscgc`},
	{Particle, `de del della delle dei di da do dos das du des la le les los las el al e y a van von der den am an im upon
		of and the`},
	{Home, `address addresses live+ lived living reside+ residence postcode zip`},
	{Place, `located situated office+ station house home restaurant shop store meet deliver delivered delivery ship shipped
		sent send mailed arrived moved taxi cab driver drop+ pick enter entrance corner`},
}
