const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The kinds of node in PostgreSQL's parse tree that a statement may hold. */
export const NODES =
  words(`SelectStmt InsertStmt UpdateStmt DeleteStmt CommonTableExpr ResTarget MultiAssignRef
  SetToDefault IndexElem RangeVar RangeSubselect RangeFunction JoinExpr ColumnDef ColumnRef ParamRef A_Star A_Const
  A_Expr A_ArrayExpr A_Indices A_Indirection BoolExpr BooleanTest NullTest CaseExpr CaseWhen CoalesceExpr MinMaxExpr
  RowExpr SubLink TypeCast CollateClause FuncCall NamedArgExpr SQLValueFunction SortBy WindowDef GroupingSet
  GroupingFunc List String Integer Float Boolean`);

/** They give another answer each time, or each day. */
export const CLOCKS = words('now transaction_timestamp statement_timestamp clock_timestamp age');
export const CHANCES = words('random gen_random_uuid');

/** Built-in functions that change nothing, and read nothing but their arguments. */
export const FUNCTIONS = words(`${[...CLOCKS, ...CHANCES].join(' ')}
  abs cbrt ceil ceiling degrees div exp floor gcd lcm ln log log10 min_scale mod pi pow power radians round scale sign
  sqrt trim_scale trunc width_bucket sin cos tan asin acos atan atan2 num_nulls num_nonnulls

  ascii bit_length btrim char_length character_length chr concat concat_ws convert_from convert_to decode encode format
  initcap is_normalized left length like_escape lower lpad ltrim md5 normalize octet_length overlay position quote_ident
  quote_literal quote_nullable regexp_count regexp_instr regexp_like regexp_match regexp_matches regexp_replace
  regexp_split_to_array regexp_split_to_table regexp_substr repeat replace reverse right rpad rtrim sha224 sha256 sha384
  sha512 similar_to_escape split_part starts_with string_to_array string_to_table strpos substr substring to_hex
  translate upper to_char to_number

  date date_bin date_part date_trunc extract isfinite justify_days justify_hours justify_interval make_date
  make_interval make_time make_timestamp make_timestamptz overlaps timezone to_date to_timestamp

  array_agg avg bit_and bit_or bool_and bool_or corr count every max min mode percentile_cont percentile_disc stddev
  stddev_pop stddev_samp string_agg sum var_pop var_samp variance cume_dist dense_rank first_value lag last_value lead
  nth_value ntile percent_rank rank row_number

  array_append array_cat array_dims array_length array_lower array_position array_positions array_prepend array_remove
  array_replace array_to_string array_upper cardinality generate_series generate_subscripts trim_array unnest
  daterange int4range int8range numrange tsrange tstzrange isempty lower_inc lower_inf upper_inc upper_inf
  enum_first enum_last enum_range point host masklen network

  array_to_json row_to_json to_json to_jsonb json_agg jsonb_agg json_object_agg jsonb_object_agg json_array_elements
  jsonb_array_elements json_array_elements_text jsonb_array_elements_text json_array_length jsonb_array_length
  json_build_array jsonb_build_array json_build_object jsonb_build_object json_each jsonb_each json_each_text
  jsonb_each_text json_extract_path jsonb_extract_path json_extract_path_text jsonb_extract_path_text json_object_keys
  jsonb_object_keys json_strip_nulls jsonb_strip_nulls json_to_record jsonb_to_record json_to_recordset
  jsonb_to_recordset json_typeof jsonb_typeof jsonb_insert jsonb_path_exists jsonb_path_match jsonb_path_query
  jsonb_path_query_array jsonb_path_query_first jsonb_pretty jsonb_set jsonb_set_lax

  to_tsvector to_tsquery plainto_tsquery phraseto_tsquery websearch_to_tsquery setweight ts_rank ts_headline`);
