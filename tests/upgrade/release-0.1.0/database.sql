CREATE SCHEMA inriver_gm;
CREATE FUNCTION inriver_gm.refuse_event_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        IF (to_jsonb(NEW) - 'replay_date')::text = (to_jsonb(OLD) - 'replay_date')::text THEN
            RETURN NEW;
        END IF;
    END IF;
    RAISE 'events are permanent: only replay_date may change';
END $$;
CREATE TABLE inriver_gm.alerts (
    problem text NOT NULL,
    sent_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE inriver_gm.attribute_file (
    id text NOT NULL COLLATE pg_catalog."C",
    data jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    source_file text NOT NULL COLLATE pg_catalog."C",
    deleted boolean DEFAULT false NOT NULL,
    source_file_id integer NOT NULL,
    merge_digest uuid NOT NULL
);
CREATE TABLE inriver_gm.channel_nodes (
    id text NOT NULL COLLATE pg_catalog."C",
    data jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    source_file text NOT NULL COLLATE pg_catalog."C",
    deleted boolean DEFAULT false NOT NULL,
    source_file_id integer NOT NULL,
    merge_digest uuid NOT NULL
);
CREATE TABLE inriver_gm.csv_template_config (
    id integer NOT NULL,
    csv_name text,
    column_name text,
    source_type text,
    source_value text,
    default_value text,
    transformation text,
    required boolean DEFAULT false,
    notes text,
    "position" integer
);
CREATE SEQUENCE inriver_gm.csv_template_config_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.csv_template_config_id_seq OWNED BY inriver_gm.csv_template_config.id;
CREATE TABLE inriver_gm.files (
    id integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL,
    version_no integer NOT NULL,
    location text NOT NULL,
    etag text NOT NULL,
    size bigint NOT NULL,
    modified_at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    entity_type text,
    name_stamp timestamp without time zone,
    part integer,
    listing text,
    is_shared boolean NOT NULL,
    sort_name text NOT NULL,
    stamp timestamp with time zone NOT NULL,
    export_order text GENERATED ALWAYS AS (((((((lpad((((EXTRACT(epoch FROM (stamp - '0001-01-01 00:00:00+00'::timestamp with time zone)) * (1000000)::numeric))::bigint)::text, 19, '0'::text) ||
CASE kind
    WHEN 'snapshot'::text THEN '0'::text
    ELSE '1'::text
END) || sort_name) || chr(1)) || key) || chr(1)) || lpad((version_no)::text, 9, '0'::text))) STORED COLLATE pg_catalog."C",
    status text DEFAULT 'waiting'::text NOT NULL,
    error text,
    open_attempts integer DEFAULT 0 NOT NULL,
    event_id integer,
    sha256 text,
    record_count integer DEFAULT 0 NOT NULL,
    rejected_count integer DEFAULT 0 NOT NULL,
    first_seen_at timestamp with time zone DEFAULT now() NOT NULL,
    loaded_at timestamp with time zone,
    is_excluded boolean DEFAULT false NOT NULL,
    is_withdrawn boolean DEFAULT false NOT NULL,
    is_sound boolean GENERATED ALWAYS AS (((status = 'loaded'::text) AND (record_count > 0) AND (rejected_count = 0) AND (NOT is_excluded))) STORED,
    CONSTRAINT files_kind_check CHECK ((kind = ANY (ARRAY['snapshot'::text, 'delta'::text, 'listing'::text]))),
    CONSTRAINT files_status_check CHECK ((status = ANY (ARRAY['waiting'::text, 'loaded'::text, 'failed'::text])))
);
CREATE VIEW inriver_gm.current_files AS
 SELECT files.id,
    files.key,
    files.version,
    files.version_no,
    files.location,
    files.etag,
    files.size,
    files.modified_at,
    files.kind,
    files.entity_type,
    files.name_stamp,
    files.part,
    files.listing,
    files.is_shared,
    files.sort_name,
    files.stamp,
    files.export_order,
    files.status,
    files.error,
    files.open_attempts,
    files.event_id,
    files.sha256,
    files.record_count,
    files.rejected_count,
    files.first_seen_at,
    files.loaded_at,
    files.is_excluded,
    files.is_withdrawn,
    files.is_sound
   FROM inriver_gm.files
  WHERE ((NOT files.is_excluded) AND (NOT files.is_withdrawn) AND (NOT ((files.listing IS NOT NULL) AND (EXISTS ( SELECT
           FROM inriver_gm.files later
          WHERE ((later.listing = files.listing) AND (later.stamp >= files.stamp) AND (later.export_order > files.export_order) AND later.is_sound))))));
CREATE TABLE inriver_gm.decorator_data (
    id integer NOT NULL,
    entity_type text,
    entity_id text,
    decorator_type text,
    decorator_value text,
    source text,
    created_at timestamp with time zone DEFAULT now(),
    notes text
);
CREATE SEQUENCE inriver_gm.decorator_data_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.decorator_data_id_seq OWNED BY inriver_gm.decorator_data.id;
CREATE TABLE inriver_gm.exclusions (
    file_id integer NOT NULL,
    entity_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE inriver_gm.field_mapping (
    id integer NOT NULL,
    inriver_entity text,
    inriver_field text,
    heiler_csv text,
    heiler_column text,
    transformation_rule text,
    active boolean DEFAULT true,
    notes text
);
CREATE SEQUENCE inriver_gm.field_mapping_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.field_mapping_id_seq OWNED BY inriver_gm.field_mapping.id;
CREATE TABLE inriver_gm.file_processing_events (
    id integer NOT NULL,
    event_time timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    event_type text NOT NULL,
    source_file text,
    entity_type text,
    records_processed integer DEFAULT 0 NOT NULL,
    records_inserted integer DEFAULT 0 NOT NULL,
    records_updated integer DEFAULT 0 NOT NULL,
    records_deleted integer DEFAULT 0 NOT NULL,
    records_unchanged integer DEFAULT 0 NOT NULL,
    records_rejected integer DEFAULT 0 NOT NULL,
    error_message text,
    replay_date timestamp with time zone,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    file_id integer,
    CONSTRAINT counts_add_up CHECK ((records_processed = ((((records_inserted + records_updated) + records_deleted) + records_unchanged) + records_rejected)))
);
CREATE SEQUENCE inriver_gm.file_processing_events_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.file_processing_events_id_seq OWNED BY inriver_gm.file_processing_events.id;
CREATE SEQUENCE inriver_gm.files_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.files_id_seq OWNED BY inriver_gm.files.id;
CREATE TABLE inriver_gm.records (
    stamp timestamp with time zone NOT NULL,
    digest uuid NOT NULL,
    file_id integer NOT NULL,
    "position" integer NOT NULL,
    line integer NOT NULL,
    size integer NOT NULL,
    is_deletion boolean NOT NULL,
    is_whole boolean NOT NULL,
    entity_type text NOT NULL COLLATE pg_catalog."C",
    entity_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE VIEW inriver_gm.live_records AS
 SELECT records.stamp,
    records.digest,
    records.file_id,
    records."position",
    records.line,
    records.size,
    records.is_deletion,
    records.is_whole,
    records.entity_type,
    records.entity_id,
    files.kind,
    files.listing,
    files.export_order
   FROM (inriver_gm.records
     JOIN inriver_gm.files ON ((files.id = records.file_id)))
  WHERE ((NOT files.is_excluded) AND (NOT files.is_withdrawn) AND (NOT (EXISTS ( SELECT
           FROM inriver_gm.exclusions
          WHERE ((exclusions.file_id = records.file_id) AND (exclusions.entity_id = records.entity_id))))));
CREATE VIEW inriver_gm.marked_files AS
 SELECT files.id,
    files.key,
    files.version,
    files.version_no,
    files.location,
    files.etag,
    files.size,
    files.modified_at,
    files.kind,
    files.entity_type,
    files.name_stamp,
    files.part,
    files.listing,
    files.is_shared,
    files.sort_name,
    files.stamp,
    files.export_order,
    files.status,
    files.error,
    files.open_attempts,
    files.event_id,
    files.sha256,
    files.record_count,
    files.rejected_count,
    files.first_seen_at,
    files.loaded_at,
    files.is_excluded,
    files.is_withdrawn,
    files.is_sound
   FROM (inriver_gm.files
     JOIN inriver_gm.file_processing_events events ON ((events.id = files.event_id)))
  WHERE ((events.replay_date IS NOT NULL) AND ((files.status = 'loaded'::text) OR (NOT files.is_excluded)));
CREATE TABLE inriver_gm.products (
    id text NOT NULL COLLATE pg_catalog."C",
    data jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    source_file text NOT NULL COLLATE pg_catalog."C",
    deleted boolean DEFAULT false NOT NULL,
    source_file_id integer NOT NULL,
    merge_digest uuid NOT NULL
)
WITH (toast_tuple_target='256');
CREATE TABLE inriver_gm.quarantine (
    id integer NOT NULL,
    file_id integer NOT NULL,
    source_file text NOT NULL,
    line integer NOT NULL,
    entity_id text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    raw bytea NOT NULL
);
CREATE VIEW inriver_gm.open_quarantine AS
 SELECT quarantine.id,
    quarantine.file_id,
    quarantine.source_file,
    quarantine.line,
    quarantine.entity_id,
    quarantine.reason,
    quarantine.raw
   FROM (inriver_gm.quarantine
     JOIN inriver_gm.current_files file ON ((file.id = quarantine.file_id)))
  WHERE ((NOT (EXISTS ( SELECT
           FROM inriver_gm.exclusions
          WHERE ((exclusions.file_id = file.id) AND (exclusions.entity_id = quarantine.entity_id))))) AND (NOT (EXISTS ( SELECT
           FROM inriver_gm.live_records later
          WHERE ((later.entity_id = quarantine.entity_id) AND (later.entity_type = COALESCE(file.entity_type, later.entity_type)) AND (later.stamp >= file.stamp) AND (ROW(later.export_order, later.line) > ROW(file.export_order, quarantine.line)))
         OFFSET 0))) AND (NOT ((file.listing IS NULL) AND (file.stamp < COALESCE(( SELECT max(files.stamp) AS max
           FROM inriver_gm.files
          WHERE ((files.kind = 'snapshot'::text) AND files.is_sound AND (NOT files.is_withdrawn))), '-infinity'::timestamp with time zone)) AND (NOT (EXISTS ( SELECT
           FROM inriver_gm.products
          WHERE (products.id = quarantine.entity_id)))))));
CREATE TABLE inriver_gm.prunes (
    name_stamp timestamp without time zone NOT NULL
);
CREATE SEQUENCE inriver_gm.quarantine_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.quarantine_id_seq OWNED BY inriver_gm.quarantine.id;
CREATE TABLE inriver_gm.record_bodies (
    digest uuid NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE inriver_gm.runs (
    id text NOT NULL,
    started_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    status text DEFAULT 'writing'::text NOT NULL,
    folder text NOT NULL,
    error text,
    manifest jsonb,
    roster bytea,
    blower_folder text,
    published_at timestamp with time zone,
    triggered_at timestamp with time zone,
    is_expired boolean DEFAULT false NOT NULL,
    CONSTRAINT runs_status_check CHECK ((status = ANY (ARRAY['writing'::text, 'failed'::text, 'held'::text, 'dry_run'::text, 'publishing'::text, 'published'::text])))
);
CREATE TABLE inriver_gm.schema_migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE inriver_gm.settings (
    id integer NOT NULL,
    name text NOT NULL,
    value text NOT NULL,
    notes text
);
CREATE SEQUENCE inriver_gm.settings_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE inriver_gm.settings_id_seq OWNED BY inriver_gm.settings.id;
CREATE TABLE inriver_gm.unit_state (
    is_only_row boolean DEFAULT true NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    delta_mode text DEFAULT 'patch'::text NOT NULL,
    stamp_time_zone text DEFAULT 'UTC'::text NOT NULL,
    sweep_cursor text DEFAULT ''::text NOT NULL,
    is_live boolean,
    CONSTRAINT unit_state_is_only_row_check CHECK (is_only_row)
);
ALTER TABLE ONLY inriver_gm.csv_template_config ALTER COLUMN id SET DEFAULT nextval('inriver_gm.csv_template_config_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.decorator_data ALTER COLUMN id SET DEFAULT nextval('inriver_gm.decorator_data_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.field_mapping ALTER COLUMN id SET DEFAULT nextval('inriver_gm.field_mapping_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.file_processing_events ALTER COLUMN id SET DEFAULT nextval('inriver_gm.file_processing_events_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.files ALTER COLUMN id SET DEFAULT nextval('inriver_gm.files_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.quarantine ALTER COLUMN id SET DEFAULT nextval('inriver_gm.quarantine_id_seq'::regclass);
ALTER TABLE ONLY inriver_gm.settings ALTER COLUMN id SET DEFAULT nextval('inriver_gm.settings_id_seq'::regclass);
INSERT INTO inriver_gm.attribute_file VALUES ('ChannelNodeID', '{"Name": {"stringMap": {"en": "Node ID"}}, "DataType": "String", "SortOrder": 10, "AttributeId": "ChannelNodeID", "EntityTypeId": "ChannelNode", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '9e258c14-3080-7fc8-dab5-9dedf9ac7f52');
INSERT INTO inriver_gm.attribute_file VALUES ('ChannelNodeName', '{"Name": {"stringMap": {"en": "Name"}}, "DataType": "LocaleString", "SortOrder": 20, "AttributeId": "ChannelNodeName", "EntityTypeId": "ChannelNode", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '12862db2-20c4-3191-0c96-450176b63052');
INSERT INTO inriver_gm.attribute_file VALUES ('ProductId', '{"Name": {"stringMap": {"en": "Product ID"}}, "DataType": "String", "SortOrder": 30, "AttributeId": "ProductId", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '5f475bfc-5296-2535-beff-de20dc021566');
INSERT INTO inriver_gm.attribute_file VALUES ('ProductShortDescription', '{"Name": {"stringMap": {"en": "Short Description", "es": "Descripción corta", "fr-CA": "Description courte"}}, "DataType": "LocaleString", "SortOrder": 40, "AttributeId": "ProductShortDescription", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '0e9e39d7-4dc5-2426-d4e6-8170d38f3833');
INSERT INTO inriver_gm.attribute_file VALUES ('ProductMainSupplier', '{"Name": {"stringMap": {"en": "Product Supplier"}}, "DataType": "String", "SortOrder": 50, "AttributeId": "ProductMainSupplier", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, 'cc7997ac-bb42-7616-be7a-b73e94778fc5');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemLegacyPIMItemNo', '{"Name": {"stringMap": {"en": "Legacy PIM Item No"}}, "DataType": "String", "SortOrder": 60, "AttributeId": "ItemLegacyPIMItemNo", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '16d15d76-febc-6c27-3d00-9ff1eb34583e');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemManufacturerItemNo', '{"Name": {"stringMap": {"en": "Manufacturer Item No"}}, "DataType": "String", "SortOrder": 70, "AttributeId": "ItemManufacturerItemNo", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '89d93473-baea-cb19-16e4-6e78797d2a87');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemMainSupplier', '{"Name": {"stringMap": {"en": "Main Supplier"}}, "DataType": "String", "SortOrder": 80, "AttributeId": "ItemMainSupplier", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, 'a6020a58-1a80-e1d9-c789-3575ab500b68');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemUPCCode', '{"Name": {"stringMap": {"en": "UPC"}}, "DataType": "String", "SortOrder": 90, "AttributeId": "ItemUPCCode", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '29e0ddd9-0094-a684-52bd-dabc498d8123');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemSupplierLongDescriptionEN', '{"Name": {"stringMap": {"en": "Supplier Long Description"}}, "DataType": "String", "SortOrder": 100, "AttributeId": "ItemSupplierLongDescriptionEN", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '7a9fdf23-6541-ae4a-bcd5-13d314fa77ac');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemItemQuantity', '{"Name": {"stringMap": {"en": "Quantity"}}, "DataType": "Integer", "SortOrder": 110, "AttributeId": "ItemItemQuantity", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, 'b829d000-82b0-3003-4bc6-b99d22b343bf');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemItemQuantityType', '{"Name": {"stringMap": {"en": "Quantity Type"}}, "DataType": "CVLString", "SortOrder": 120, "AttributeId": "ItemItemQuantityType", "EntityTypeId": "Item", "IsMultiValue": false, "AllowedValues": {"CS": "Case", "EA": "Each"}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '77d9c017-d19c-12bf-eed9-986117ebfd8f');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemCountryofOrigin', '{"Name": {"stringMap": {"en": "Country of Origin", "es": "País de origen", "fr-CA": "Pays d''origine"}}, "DataType": "CVLString", "SortOrder": 130, "AttributeId": "ItemCountryofOrigin", "EntityTypeId": "Item", "IsMultiValue": true, "AllowedValues": {"CA": "Canada", "MX": "Mexico", "US": "United States"}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '22609892-9f55-da54-e528-e58cda1ff727');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemCapacitance', '{"Name": {"stringMap": {"en": "Capacitance (µF)"}}, "DataType": "Double", "SortOrder": 140, "AttributeId": "ItemCapacitance", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCapacitors", "Name": {"stringMap": {"en": "Capacitors"}}}]}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '005289db-2b20-06c7-10b1-13e858a210b3');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemVoltage', '{"Name": {"stringMap": {"en": "Voltage"}}, "DataType": "String", "SortOrder": 150, "AttributeId": "ItemVoltage", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCapacitors", "Name": {"stringMap": {"en": "Capacitors"}}}, {"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '6222cbf8-8567-afa0-4f4e-40aeb9c94f15');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemMinimumTemperature', '{"Name": {"stringMap": {"en": "Minimum Temperature"}}, "DataType": "String", "SortOrder": 160, "AttributeId": "ItemMinimumTemperature", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '0e145fd7-c3c0-2d69-0bee-34dd67459fb8');
INSERT INTO inriver_gm.attribute_file VALUES ('ItemEnergyStar', '{"Name": {"stringMap": {"en": "Energy Star"}}, "DataType": "Boolean", "SortOrder": 170, "AttributeId": "ItemEnergyStar", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '690559ec-442d-80e8-fcaa-cf6554f69e72');
INSERT INTO inriver_gm.attribute_file VALUES ('ResourceFilename', '{"Name": {"stringMap": {"en": "File Name"}}, "DataType": "String", "SortOrder": 180, "AttributeId": "ResourceFilename", "EntityTypeId": "Resource", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '8b5862ed-74d3-9d38-1995-5fd474d5204a');
INSERT INTO inriver_gm.attribute_file VALUES ('ResourceResourceType', '{"Name": {"stringMap": {"en": "Type"}}, "DataType": "String", "SortOrder": 190, "AttributeId": "ResourceResourceType", "EntityTypeId": "Resource", "AllowedValues": {}, "AvailableFieldsets": []}', '2027-01-04 15:55:40.594258+00', 'SHARED/AttributeFile.json', false, 1, '10924b3d-afee-488b-6f11-72ca8f9df66e');
INSERT INTO inriver_gm.channel_nodes VALUES ('599', '{"EntityId": 599, "Attributes": {"ChannelNodeID": "OLD", "ChannelNodeName": {"en": "Old"}}, "EntityTypeId": "ChannelNode", "InboundLinks": []}', '2027-01-04 15:55:40.328461+00', 'GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl', false, 2, 'd1521efe-d296-24b4-6c5b-4512d2010663');
INSERT INTO inriver_gm.channel_nodes VALUES ('501', '{"EntityId": 501, "Resources": [], "Attributes": {"ChannelNodeID": "100_1", "ChannelNodeName": {"en": "Parts", "es": "Piezas", "fr-CA": "Pièces"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "TargetEntityId": 502, "TargetEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.328461+00', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', false, 3, 'ad515357-1dc2-34fa-69b3-f2b708b19e45');
INSERT INTO inriver_gm.channel_nodes VALUES ('502', '{"EntityId": 502, "Resources": [], "Attributes": {"ChannelNodeID": "100_2", "ChannelNodeName": {"en": "Capacitors"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "TargetEntityId": 1, "TargetEntityTypeId": "Product"}]}', '2027-01-04 15:55:40.328461+00', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', false, 3, '031a36be-2da4-fadb-d640-de4986d2d3ba');
INSERT INTO inriver_gm.channel_nodes VALUES ('503', '{"EntityId": 503, "Resources": [], "Attributes": {"ChannelNodeID": "100_3", "ChannelNodeName": {"en": "Equipment"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "TargetEntityId": 504, "TargetEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.328461+00', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', false, 3, 'daf3e596-8e6d-29fb-3314-b7f7a4065b5f');
INSERT INTO inriver_gm.channel_nodes VALUES ('504', '{"EntityId": 504, "Resources": [], "Attributes": {"ChannelNodeID": "100_4", "ChannelNodeName": {"en": "Condensers, Split"}, "ChannelNodeActiveInEcommerce": true, "ChannelNodeActiveinEcommerceGM": false}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "SourceEntityId": 503, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}', '2027-01-04 15:55:40.328461+00', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', false, 3, '88e500a2-c1ab-ab31-5cd2-f20d11fe65d0');
INSERT INTO inriver_gm.csv_template_config VALUES (1, 'attributes.csv', 'AttributeID', 'computed', 'attribute_id', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (2, 'attributes.csv', 'AttributeName', 'computed', 'attribute_name', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (3, 'attributes.csv', 'AttributeDataType', 'computed', 'data_type', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (4, 'attributes.csv', 'AttributeName_es', 'computed', 'attribute_name', NULL, 'locale(es)', false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (5, 'attributes.csv', 'AttributeName_fr-CA', 'computed', 'attribute_name', NULL, 'locale(fr-CA)', false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (6, 'attributes.csv', 'Multi_Value', 'computed', 'multi_value', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (7, 'attributemap.csv', 'StructureID', 'computed', 'structure_id', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (8, 'attributemap.csv', 'AttributeID', 'computed', 'attribute_id', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (9, 'attributemap.csv', 'Sort_Order', 'computed', 'sort_order', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (10, 'structures.csv', 'StructureID', 'computed', 'structure_id', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (11, 'structures.csv', 'StructureName', 'computed', 'structure_name', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (12, 'items.csv', 'Item#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (13, 'items.csv', 'ProductId', 'inriver_field', 'ProductId', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (14, 'items.csv', 'StructureID', 'computed', 'structure_id', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (15, 'items.csv', 'Short_Description', 'inriver_field', 'ItemSupplierShortDescriptionEN, ProductShortDescription', NULL, NULL, false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (16, 'items.csv', 'Long_Description', 'inriver_field', 'ItemSupplierLongDescriptionEN', NULL, NULL, false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (17, 'items.csv', 'Manufacturer', 'inriver_field', 'ItemManufacturer', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (18, 'items.csv', 'Manufacturer_Item#', 'inriver_field', 'ItemManufacturerItemNo', NULL, NULL, false, NULL, 70);
INSERT INTO inriver_gm.csv_template_config VALUES (19, 'items.csv', 'Main_Supplier', 'inriver_field', 'ItemMainSupplier, ProductMainSupplier', NULL, NULL, false, NULL, 80);
INSERT INTO inriver_gm.csv_template_config VALUES (21, 'items.csv', 'EAN', 'inriver_field', 'ItemEANCode', NULL, NULL, false, NULL, 100);
INSERT INTO inriver_gm.csv_template_config VALUES (22, 'items.csv', 'GTIN', 'inriver_field', 'ItemGTINCode', NULL, NULL, false, NULL, 110);
INSERT INTO inriver_gm.csv_template_config VALUES (23, 'items.csv', 'ID_Source', 'computed', 'id_source', NULL, NULL, false, NULL, 120);
INSERT INTO inriver_gm.csv_template_config VALUES (24, 'Item_free_attributes.csv', 'Item_Product#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (25, 'Item_free_attributes.csv', 'AttributeID', 'computed', 'attribute_id', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (26, 'Item_free_attributes.csv', 'Attribute_Name', 'computed', 'attribute_name', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (27, 'Item_free_attributes.csv', 'Sequence', 'computed', 'sequence', NULL, NULL, false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (28, 'Item_free_attributes.csv', 'Default_Value', 'computed', 'value', NULL, NULL, false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (29, 'Item_free_attributes.csv', 'Value_es', 'computed', 'value', NULL, 'locale(es)', false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (30, 'Item_free_attributes.csv', 'Value_fr-CA', 'computed', 'value', NULL, 'locale(fr-CA)', false, NULL, 70);
INSERT INTO inriver_gm.csv_template_config VALUES (31, 'item_structure_features.csv', 'Item_Product#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (32, 'item_structure_features.csv', 'StructureID', 'computed', 'structure_id', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (33, 'item_structure_features.csv', 'AttributeID', 'computed', 'attribute_id', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (34, 'item_structure_features.csv', 'Attribute_Name', 'computed', 'attribute_name', NULL, NULL, false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (35, 'item_structure_features.csv', 'Sequence', 'computed', 'sequence', NULL, NULL, false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (36, 'item_structure_features.csv', 'Default_Value', 'computed', 'value', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (37, 'item_structure_features.csv', 'Value_es', 'computed', 'value', NULL, 'locale(es)', false, NULL, 70);
INSERT INTO inriver_gm.csv_template_config VALUES (38, 'item_structure_features.csv', 'Value_fr-CA', 'computed', 'value', NULL, 'locale(fr-CA)', false, NULL, 80);
INSERT INTO inriver_gm.csv_template_config VALUES (39, 'media.csv', 'Item_Product', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (40, 'media.csv', 'File_Name', 'computed', 'file_name', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (41, 'media.csv', 'Image_Type', 'inriver_field', 'ResourceResourceType', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (42, 'media.csv', 'Title', 'inriver_field', 'ResourceTitle', NULL, NULL, false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (43, 'media.csv', 'MIME_Type', 'inriver_field', 'ResourceMIMEType', NULL, NULL, false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (44, 'media.csv', 'Sequence', 'computed', 'sequence', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (45, 'itemdataflex.csv', 'Item#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (46, 'itemdataflex.csv', 'Business_Unit', 'computed', 'business_unit', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (47, 'itemdataflex.csv', 'Company_Item#', 'inriver_field', 'ItemWatscoItemNo', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (48, 'itemdataflex.csv', 'Quantity', 'inriver_field', 'ItemItemQuantity', NULL, NULL, false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (49, 'itemdataflex.csv', 'Unit', 'inriver_field', 'ItemItemQuantityType', NULL, NULL, false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (50, 'itemdataflex.csv', 'Structure_IDs', 'computed', 'category_ids', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (51, 'category.csv', 'Structure_ID', 'computed', 'category_id', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (52, 'category.csv', 'Structure_Name', 'inriver_field', 'ChannelNodeName', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (53, 'category.csv', 'Parent_Structure_ID', 'computed', 'parent_id', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (54, 'category.csv', 'Structure_Name_es', 'inriver_field', 'ChannelNodeName', NULL, 'locale(es)', false, NULL, 40);
INSERT INTO inriver_gm.csv_template_config VALUES (55, 'category.csv', 'Structure_Name_fr-CA', 'inriver_field', 'ChannelNodeName', NULL, 'locale(fr-CA)', false, NULL, 50);
INSERT INTO inriver_gm.csv_template_config VALUES (56, 'category.csv', 'Active', 'inriver_field', 'ChannelNodeActiveinEcommerce<UNIT>, ChannelNodeActiveInEcommerce', NULL, NULL, false, NULL, 60);
INSERT INTO inriver_gm.csv_template_config VALUES (57, 'purpose.csv', 'AttributeID', 'computed', 'attribute_id', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (58, 'purpose.csv', 'Purpose', 'computed', 'purpose', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (59, 'references.csv', 'Item#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (60, 'references.csv', 'Reference_Type', 'computed', 'link_type', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (61, 'references.csv', 'Referenced_Item#', 'computed', 'target_number', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (62, 'bundles.csv', 'Item#', 'computed', 'item_number', NULL, NULL, false, NULL, 10);
INSERT INTO inriver_gm.csv_template_config VALUES (63, 'bundles.csv', 'Component_Item#', 'computed', 'target_number', NULL, NULL, false, NULL, 20);
INSERT INTO inriver_gm.csv_template_config VALUES (64, 'bundles.csv', 'Sequence', 'computed', 'sequence', NULL, NULL, false, NULL, 30);
INSERT INTO inriver_gm.csv_template_config VALUES (20, 'items.csv', 'Barcode', 'inriver_field', 'ItemUPCCode', NULL, NULL, false, NULL, 90);
INSERT INTO inriver_gm.decorator_data VALUES (1, 'attribute', 'ItemVoltage', 'purpose', 'Facet', NULL, '2027-01-04 15:55:41.118242+00', NULL);
INSERT INTO inriver_gm.exclusions VALUES (14, '82');
INSERT INTO inriver_gm.field_mapping VALUES (1, 'Item', 'ItemVoltage', 'itemdataflex.csv', 'Voltage', NULL, true, NULL);
INSERT INTO inriver_gm.file_processing_events VALUES (1, '2027-01-04 15:55:40.300902+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260301120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 8);
INSERT INTO inriver_gm.file_processing_events VALUES (2, '2027-01-04 15:55:40.322053+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260301120000_001.jsonl', 'products', 1, 1, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 8);
INSERT INTO inriver_gm.file_processing_events VALUES (3, '2027-01-04 15:55:40.326453+00', 'file_start', 'GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl', 'channel_nodes', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 2);
INSERT INTO inriver_gm.file_processing_events VALUES (4, '2027-01-04 15:55:40.342665+00', 'file_complete', 'GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl', 'channel_nodes', 6, 5, 0, 0, 0, 1, NULL, NULL, '{"version": "1"}', 2);
INSERT INTO inriver_gm.file_processing_events VALUES (5, '2027-01-04 15:55:40.347194+00', 'file_start', 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 6);
INSERT INTO inriver_gm.file_processing_events VALUES (6, '2027-01-04 15:55:40.37064+00', 'file_complete', 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_001.jsonl', 'products', 2, 2, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "items_dropped": 0, "attributes_dropped": 0}', 6);
INSERT INTO inriver_gm.file_processing_events VALUES (7, '2027-01-04 15:55:40.373851+00', 'file_start', 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_002.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 7);
INSERT INTO inriver_gm.file_processing_events VALUES (8, '2027-01-04 15:55:40.386194+00', 'file_complete', 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_002.jsonl', 'products', 2, 1, 0, 1, 0, 0, NULL, NULL, '{"version": "1", "items_dropped": 0, "attributes_dropped": 0}', 7);
INSERT INTO inriver_gm.file_processing_events VALUES (9, '2027-01-04 15:55:40.390461+00', 'file_start', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', 'channel_nodes', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 3);
INSERT INTO inriver_gm.file_processing_events VALUES (10, '2027-01-04 15:55:40.399133+00', 'file_complete', 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', 'channel_nodes', 5, 0, 0, 0, 4, 1, NULL, NULL, '{"version": "1"}', 3);
INSERT INTO inriver_gm.file_processing_events VALUES (11, '2027-01-04 15:55:40.407504+00', 'file_start', 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 5);
INSERT INTO inriver_gm.file_processing_events VALUES (12, '2027-01-04 15:55:40.418962+00', 'file_complete', 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', 'products', 4, 0, 2, 1, 0, 1, NULL, NULL, '{"version": "1"}', 5);
INSERT INTO inriver_gm.file_processing_events VALUES (13, '2027-01-04 15:55:40.422989+00', 'file_start', 'GEM/PRODUCT/2026/04/ecommerce_20260415122159450_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 4);
INSERT INTO inriver_gm.file_processing_events VALUES (14, '2027-01-04 15:55:40.436853+00', 'file_complete', 'GEM/PRODUCT/2026/04/ecommerce_20260415122159450_001.jsonl', 'products', 2, 1, 1, 0, 0, 0, NULL, NULL, '{"version": "1"}', 4);
INSERT INTO inriver_gm.file_processing_events VALUES (15, '2027-01-04 15:55:40.439138+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260421120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 9);
INSERT INTO inriver_gm.file_processing_events VALUES (16, '2027-01-04 15:55:40.454975+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260421120000_001.jsonl', 'products', 2, 2, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 9);
INSERT INTO inriver_gm.file_processing_events VALUES (17, '2027-01-04 15:55:40.464001+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260422120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 10);
INSERT INTO inriver_gm.file_processing_events VALUES (18, '2027-01-04 15:55:40.471688+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260422120000_001.jsonl', 'products', 1, 0, 1, 0, 0, 0, NULL, NULL, '{"version": "1"}', 10);
INSERT INTO inriver_gm.file_processing_events VALUES (19, '2027-01-04 15:55:40.474418+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260423120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 11);
INSERT INTO inriver_gm.file_processing_events VALUES (20, '2027-01-04 15:55:40.488553+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260423120000_001.jsonl', 'products', 1, 0, 1, 0, 0, 0, NULL, NULL, '{"version": "1"}', 11);
INSERT INTO inriver_gm.file_processing_events VALUES (21, '2027-01-04 15:55:40.492537+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260425120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 12);
INSERT INTO inriver_gm.file_processing_events VALUES (22, '2027-01-04 15:55:40.502346+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260425120000_001.jsonl', 'products', 1, 1, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 12);
INSERT INTO inriver_gm.file_processing_events VALUES (23, '2027-01-04 15:55:40.504916+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260426120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 13);
INSERT INTO inriver_gm.file_processing_events VALUES (24, '2027-01-04 15:55:40.520508+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260426120000_001.jsonl', 'products', 1, 1, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 13);
INSERT INTO inriver_gm.file_processing_events VALUES (25, '2027-01-04 15:55:40.524557+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260427120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 14);
INSERT INTO inriver_gm.file_processing_events VALUES (26, '2027-01-04 15:55:40.540181+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260427120000_001.jsonl', 'products', 2, 2, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 14);
INSERT INTO inriver_gm.file_processing_events VALUES (27, '2027-01-04 15:55:40.543001+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260428120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 15);
INSERT INTO inriver_gm.file_processing_events VALUES (28, '2027-01-04 15:55:40.558587+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260428120000_001.jsonl', 'products', 2, 1, 0, 0, 0, 1, NULL, NULL, '{"version": "1"}', 15);
INSERT INTO inriver_gm.file_processing_events VALUES (29, '2027-01-04 15:55:40.563033+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_20260429120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 16);
INSERT INTO inriver_gm.file_processing_events VALUES (30, '2027-01-04 15:55:40.584927+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_20260429120000_001.jsonl', 'products', 1, 0, 1, 0, 0, 0, NULL, NULL, '{"version": "1"}', 16);
INSERT INTO inriver_gm.file_processing_events VALUES (31, '2027-01-04 15:55:40.591132+00', 'file_start', 'SHARED/AttributeFile.json', 'attribute_file', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 1);
INSERT INTO inriver_gm.file_processing_events VALUES (32, '2027-01-04 15:55:40.622768+00', 'file_complete', 'SHARED/AttributeFile.json', 'attribute_file', 19, 19, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 1);
INSERT INTO inriver_gm.file_processing_events VALUES (33, '2027-01-04 15:55:40.625828+00', 'file_start', 'GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 17);
INSERT INTO inriver_gm.file_processing_events VALUES (34, '2027-01-04 15:55:40.638621+00', 'file_complete', 'GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl', 'products', 1, 0, 1, 0, 0, 0, NULL, NULL, '{"version": "1", "items_dropped": 0, "attributes_dropped": 1}', 17);
INSERT INTO inriver_gm.file_processing_events VALUES (35, '2027-01-04 15:55:41.506655+00', 'exclude', 'GEM/PRODUCT/ecommerce_1_20260426120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"deleted": 1, "version": "1", "entities": []}', 13);
INSERT INTO inriver_gm.file_processing_events VALUES (36, '2027-01-04 15:55:41.927784+00', 'exclude', 'GEM/PRODUCT/ecommerce_1_20260427120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"deleted": 1, "version": "1", "entities": ["82"]}', 14);
INSERT INTO inriver_gm.file_processing_events VALUES (37, '2027-01-04 15:55:42.392003+00', 'prune', NULL, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, '{"deleted": 1, "snapshot": "2026-04-01T02:00:00"}', NULL);
INSERT INTO inriver_gm.file_processing_events VALUES (38, '2027-01-04 15:55:42.776976+00', 'file_start', 'GEM/archive/ecommerce_1_20260426120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 18);
INSERT INTO inriver_gm.file_processing_events VALUES (39, '2027-01-04 15:55:42.798748+00', 'file_complete', 'GEM/archive/ecommerce_1_20260426120000_001.jsonl', 'products', 1, 1, 0, 0, 0, 0, NULL, NULL, '{"version": "1"}', 18);
INSERT INTO inriver_gm.file_processing_events VALUES (40, '2027-01-04 15:55:42.803235+00', 'file_start', 'GEM/archive/ecommerce_1_20260427120000_001.jsonl', 'products', 0, 0, 0, 0, 0, 0, NULL, NULL, '{"version": "1", "is_replay": false}', 19);
INSERT INTO inriver_gm.file_processing_events VALUES (41, '2027-01-04 15:55:42.830199+00', 'file_complete', 'GEM/archive/ecommerce_1_20260427120000_001.jsonl', 'products', 2, 1, 0, 0, 1, 0, NULL, NULL, '{"version": "1"}', 19);
INSERT INTO inriver_gm.files VALUES (13, 'GEM/PRODUCT/ecommerce_1_20260426120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '283-1799078139679344400-1799078139679344400', 283, '2027-01-04 15:55:39.679344+00', 'delta', 'products', '2026-04-26 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260426120000_0011.jsonl', '2026-04-26 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 24, '6cd3024ef5d01a63ed208bbabd96d49e1e349424898cbe926424f0a6ab132651', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.505277+00', true, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (6, 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_001.jsonl', '1', 1, '@WORKSPACE@/export', '2854-1799077228857630304-1799078139678447253', 2854, '2027-01-04 15:40:28.85763+00', 'snapshot', 'products', '2026-04-01 02:00:00', 1, NULL, false, 'ecommerce_006629037_full_01420260401020000_0011.jsonl', '2026-04-01 02:00:00+00', DEFAULT, 'loaded', NULL, 0, 6, '079305931e96349c7906b54b159c70b79ac89fbbe41e5c55b3d4f8fd259e9ea1', 2, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.350264+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (7, 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_002.jsonl', '1', 1, '@WORKSPACE@/export', '575-1799077228857630304-1799078139678597529', 575, '2027-01-04 15:40:28.85763+00', 'snapshot', 'products', '2026-04-01 02:00:00', 2, NULL, false, 'ecommerce_006629037_full_01420260401020000_0012.jsonl', '2026-04-01 02:00:00+00', DEFAULT, 'loaded', NULL, 0, 8, '3fefc05a702ac3891696824c7d878a75f9e5014dc208db19d29ba85f9707f12a', 2, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.376901+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (3, 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', '1', 1, '@WORKSPACE@/export', '1546-1799078139679024379-1799078139679024379', 1546, '2027-01-04 15:55:39.679024+00', 'listing', 'channel_nodes', '2026-04-02 00:00:00', 1, 'GEM/CHANNEL/ChannelStructure_001.ndjson', false, 'ChannelStructure_01420260402000000_0011.ndjson', '2026-04-02 00:00:00+00', DEFAULT, 'loaded', NULL, 0, 10, 'b42e336771a6678b05e72308a6ae98f090afa9490e9d5c37dbd49cfa3f37d363', 5, 1, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.392229+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (5, 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', '1', 1, '@WORKSPACE@/export', '496-1799077228857630304-1799078139678711810', 496, '2027-01-04 15:40:28.85763+00', 'delta', 'products', '2026-04-13 22:11:43', 1, NULL, false, 'ecommerce_006629037_01420260413221143_0011.jsonl', '2026-04-13 22:11:43+00', DEFAULT, 'loaded', NULL, 0, 12, '62d921f6b13828879f26c406d9be7e78c6db720ddf7cd82e6edc6ba200001bad', 4, 1, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.410234+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (4, 'GEM/PRODUCT/2026/04/ecommerce_20260415122159450_001.jsonl', '1', 1, '@WORKSPACE@/export', '868-1799077228857552898-1799078139678217319', 868, '2027-01-04 15:40:28.857553+00', 'delta', 'products', '2026-04-15 12:21:59.45', 1, NULL, false, 'ecommerce_01720260415122159450_0011.jsonl', '2026-04-15 12:21:59.45+00', DEFAULT, 'loaded', NULL, 0, 14, 'f23d44aa61bebc7a0e8b4beafabc43588870add9b930b0a7a7dafee201edf57f', 2, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.425117+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (10, 'GEM/PRODUCT/ecommerce_1_20260422120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '279-1799078139679192762-1799078139679192762', 279, '2027-01-04 15:55:39.679193+00', 'delta', 'products', '2026-04-22 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260422120000_0011.jsonl', '2026-04-22 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 18, 'd18112619969e09fc197af4ff33513c4ed48edc293eca6aeb6fb3ca3782b6861', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.465262+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (11, 'GEM/PRODUCT/ecommerce_1_20260423120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '115-1799078139679230549-1799078139679230549', 115, '2027-01-04 15:55:39.67923+00', 'delta', 'products', '2026-04-23 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260423120000_0011.jsonl', '2026-04-23 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 20, 'f72f00823123dde122ba76aaec2e1879786f8cf7107dcf16b69d49fa841fb095', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.476342+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (12, 'GEM/PRODUCT/ecommerce_1_20260425120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '167-1799078139679310118-1799078139679310118', 167, '2027-01-04 15:55:39.67931+00', 'delta', 'products', '2026-04-25 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260425120000_0011.jsonl', '2026-04-25 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 22, '34cba6746735617bbbd285569f2f9b64047ba9b92e9fad6bb6f8e81e99dedd3a', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.492908+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (14, 'GEM/PRODUCT/ecommerce_1_20260427120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '566-1799078139679384059-1799078139679384059', 566, '2027-01-04 15:55:39.679384+00', 'delta', 'products', '2026-04-27 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260427120000_0011.jsonl', '2026-04-27 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 26, '5006265e20b59d8e2c7a9eaa08339ae5e6ede93af2468f730fde5fa4e86d4199', 2, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.526197+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (16, 'GEM/PRODUCT/ecommerce_1_20260429120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '104-1799078139679446984-1799078139679446984', 104, '2027-01-04 15:55:39.679447+00', 'delta', 'products', '2026-04-29 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260429120000_0011.jsonl', '2026-04-29 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 30, 'e1f3d024e9cd8b8ba2c659277024f4b7af6af9296ec0043ca92b964070bba7a5', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.563676+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (1, 'SHARED/AttributeFile.json', '1', 1, '@WORKSPACE@/export', '6367-1799077228857630304-1799078139677645440', 6367, '2027-01-04 15:40:28.85763+00', 'listing', 'attribute_file', NULL, NULL, 'SHARED/AttributeFile.json', true, 'AttributeFile.json', '2027-01-04 15:40:28.85763+00', DEFAULT, 'loaded', NULL, 0, 32, 'd7894c4f1333b7fd7e03f72c53fcb77c1105f97dc5f2c462a3c721efa5cd50c8', 19, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.594258+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (17, 'GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl', '1', 1, '@WORKSPACE@/export', '283-1799078139679274214-1799078139679274214', 283, '2027-01-04 15:55:39.679274+00', 'snapshot', 'products', NULL, NULL, NULL, false, 'ecommerce_0011_full_00820260420_0011.jsonl', '2027-01-04 15:55:39.679274+00', DEFAULT, 'loaded', NULL, 0, 34, '1303c76e81bbcf0c8fd5d7862f695bdbd6e72e33063412f17539729f49cd599f', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.630229+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (8, 'GEM/PRODUCT/ecommerce_1_20260301120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '283-1799078139679096798-1799078139679096798', 283, '2027-01-04 15:55:39.679097+00', 'delta', 'products', '2026-03-01 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260301120000_0011.jsonl', '2026-03-01 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 2, '8eec6f7a4f64b65420de9d044806e169660be369ca111ad865bf5f73b36920d3', 1, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.306245+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (2, 'GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl', '1', 1, '@WORKSPACE@/export', '1689-1799078139678975606-1799078139678975606', 1689, '2027-01-04 15:55:39.678976+00', 'listing', 'channel_nodes', '2026-04-01 00:00:00', 1, 'GEM/CHANNEL/ChannelStructure_001.jsonl', false, 'ChannelStructure_01420260401000000_0011.jsonl', '2026-04-01 00:00:00+00', DEFAULT, 'loaded', NULL, 0, 4, 'b37fab8d51843f6dbc17c2be904865faa1be67c1f731c1bc52c8630863ab64ab', 6, 1, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.328461+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (9, 'GEM/PRODUCT/ecommerce_1_20260421120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '790-1799078139679156267-1799078139679156267', 790, '2027-01-04 15:55:39.679156+00', 'delta', 'products', '2026-04-21 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260421120000_0011.jsonl', '2026-04-21 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 16, 'df116005b0c04d393fc422eaf1aa92a61cca9f6d7e92f7f59b9c9571fd41d67e', 2, 0, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.439918+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (15, 'GEM/PRODUCT/ecommerce_1_20260428120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '222-1799078139679417539-1799078139679417539', 222, '2027-01-04 15:55:39.679418+00', 'delta', 'products', '2026-04-28 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260428120000_0011.jsonl', '2026-04-28 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 28, '5052b94ea17e54d2d6c71d9b66c526bb9469db9dbe340175928da3303a552faa', 2, 1, '2027-01-04 15:55:40.288223+00', '2027-01-04 15:55:40.546253+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (18, 'GEM/archive/ecommerce_1_20260426120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '283-1799078142465919177-1799078142465919177', 283, '2027-01-04 15:55:42.465919+00', 'delta', 'products', '2026-04-26 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260426120000_0011.jsonl', '2026-04-26 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 39, '6cd3024ef5d01a63ed208bbabd96d49e1e349424898cbe926424f0a6ab132651', 1, 0, '2027-01-04 15:55:42.76876+00', '2027-01-04 15:55:42.780171+00', false, false, DEFAULT);
INSERT INTO inriver_gm.files VALUES (19, 'GEM/archive/ecommerce_1_20260427120000_001.jsonl', '1', 1, '@WORKSPACE@/export', '566-1799078142466032577-1799078142466032577', 566, '2027-01-04 15:55:42.466033+00', 'delta', 'products', '2026-04-27 12:00:00', 1, NULL, false, 'ecommerce_0011_01420260427120000_0011.jsonl', '2026-04-27 12:00:00+00', DEFAULT, 'loaded', NULL, 0, 41, '5006265e20b59d8e2c7a9eaa08339ae5e6ede93af2468f730fde5fa4e86d4199', 2, 0, '2027-01-04 15:55:42.76876+00', '2027-01-04 15:55:42.806458+00', false, false, DEFAULT);
INSERT INTO inriver_gm.products VALUES ('9', '{"Deleted": true, "EntityId": 9, "EntityTypeId": "Product"}', '2027-01-04 15:55:40.376901+00', 'GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_002.jsonl', true, 7, '1db3b70e-91d9-492e-0e3f-8188ee50a62a');
INSERT INTO inriver_gm.products VALUES ('1', '{"Items": [{"EntityId": 11, "Resources": [{"EntityId": 902, "Attributes": {"ResourceTitle": "Front", "ResourceFilename": "rc-35.jpg", "ResourceMIMEType": "image/jpeg", "ResourceResourceType": "normal"}, "EntityTypeId": "Resource"}], "Attributes": {"ItemUPCCode": "012345678905", "ItemVoltage": "370/440", "ItemCapacitance": 35.0, "ItemItemQuantity": 1, "ItemCountryofOrigin": {"keys": ["US", "MX"], "values": ["United States", "Mexico"]}, "ItemLegacyPIMItemNo": "1400000000011", "ItemItemQuantityType": {"key": "EA", "value": "EA"}, "ItemManufacturerItemNo": "RC-35"}, "FieldSetId": "ItemCapacitors", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}, {"EntityId": 12, "Resources": [], "Attributes": {"ItemVoltage": null, "ItemCapacitance": 7.5, "ItemMainSupplier": "Contoso Electric", "ItemLegacyPIMItemNo": "1400000000012", "ItemManufacturerItemNo": "RC-7.5"}, "FieldSetId": "ItemCapacitors", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}], "EntityId": 1, "Resources": [{"EntityId": 901, "Attributes": {"ResourceTitle": "Data sheet", "ResourceFilename": "capacitor-datasheet.pdf", "ResourceMIMEType": "application/pdf", "ResourceResourceType": "cl"}, "EntityTypeId": "Resource"}], "Attributes": {"ProductId": "P1001", "ProductMainSupplier": "Northwind Supply", "ProductShortDescription": {"en": "Run capacitor", "es": "Capacitor de marcha", "fr-CA": "Condensateur de marche"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}', '2027-01-04 15:55:40.410234+00', 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', false, 5, '1cc6ee13-81b8-ee69-4c9a-9881e0c2d65a');
INSERT INTO inriver_gm.products VALUES ('3', '{"Items": [{"EntityId": 31, "Resources": [], "Attributes": {"ItemLegacyPIMItemNo": "1400000000031"}, "FieldSetId": "ItemCondensers", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}], "EntityId": 3, "Resources": [], "Attributes": {"ProductId": "P1003", "ProductShortDescription": {"en": "Discontinued condenser"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 504, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}', '2027-01-04 15:55:40.410234+00', 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', true, 5, 'ee6690d8-7c2c-6b77-884c-2a7c688187c7');
INSERT INTO inriver_gm.products VALUES ('2', '{"Items": [{"EntityId": 21, "Resources": [], "Attributes": {"ItemVoltage": "208/230", "ItemEnergyStar": false, "ItemCapacitance": 45, "ItemLegacyPIMItemNo": "1400000000021", "ItemManufacturerItemNo": "CU-36", "ItemMinimumTemperature": "-40 °F", "ItemSupplierLongDescriptionEN": "Line set 3/8\" x 3/4\", flared.\nManual in C:\\temp\\"}, "FieldSetId": "ItemCondensers", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ItemAccessory", "TargetEntityId": 1, "TargetEntityTypeId": "Product"}, {"LinkTypeId": "ItemSubstitute", "TargetEntityId": 31, "TargetEntityTypeId": "Item"}]}], "EntityId": 2, "Resources": [], "Attributes": {"ProductId": "P1002", "ProductShortDescription": {"en": "3 ton condenser, R-454B", "es": "Condensador de 3 toneladas"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 504, "SourceEntityTypeId": "ChannelNode"}, {"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 503, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}', '2027-01-04 15:55:40.425117+00', 'GEM/PRODUCT/2026/04/ecommerce_20260415122159450_001.jsonl', false, 4, '548e1f51-574b-0c50-c3a6-bc4befa36355');
INSERT INTO inriver_gm.products VALUES ('4', '{"Items": [{"EntityId": 41, "Resources": [], "Attributes": {"ItemWarrantyYears": 0, "ItemItemQuantityType": "CS", "ItemManufacturerItemNo": "KIT-1"}, "FieldSetId": null, "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ItemBundle", "TargetEntityId": 21, "TargetEntityTypeId": "Item"}, {"LinkTypeId": "ItemBundle", "TargetEntityId": 11, "TargetEntityTypeId": "Item"}]}], "EntityId": 4, "Resources": [], "Attributes": {"ProductId": "P1004", "ProductShortDescription": {"en": "Condenser start kit"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 501, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}', '2027-01-04 15:55:40.425117+00', 'GEM/PRODUCT/2026/04/ecommerce_20260415122159450_001.jsonl', false, 4, '146c4f2b-f7ee-fe03-919d-39def6882e08');
INSERT INTO inriver_gm.products VALUES ('61', '{"Items": [{"EntityId": 610, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N610"}, "EntityTypeId": "Item"}, {"EntityId": 611, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N611"}, "EntityTypeId": "Item"}, {"EntityId": 612, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N612"}, "EntityTypeId": "Item"}], "EntityId": 61, "Attributes": {"ProductId": "P61"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.439918+00', 'GEM/PRODUCT/ecommerce_1_20260421120000_001.jsonl', false, 9, '2562a146-b0fe-a836-d4e2-ff26117685b3');
INSERT INTO inriver_gm.products VALUES ('90', '{"Items": [{"EntityId": 901, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N901"}, "EntityTypeId": "Item"}], "EntityId": 90, "Attributes": {"ProductId": "P90"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:42.378326+00', 'GEM/PRODUCT/ecommerce_1_20260301120000_001.jsonl', true, 8, 'd7c9ec20-1f18-6fbe-3ffa-a04dd4a5419d');
INSERT INTO inriver_gm.products VALUES ('62', '{"Items": [{"EntityId": 620, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N620"}, "EntityTypeId": "Item"}, {"EntityId": 612, "Attributes": {"ItemVoltage": "230", "ItemLegacyPIMItemNo": "N612"}, "EntityTypeId": "Item"}], "EntityId": 62, "Attributes": {"ProductId": "P62"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.476342+00', 'GEM/PRODUCT/ecommerce_1_20260423120000_001.jsonl', false, 11, '5f7bd10a-2e47-16bb-92b8-ce0af64d5f63');
INSERT INTO inriver_gm.products VALUES ('83', '{"Items": [], "EntityId": 83, "Attributes": {"ProductId": "P83"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.546253+00', 'GEM/PRODUCT/ecommerce_1_20260428120000_001.jsonl', false, 15, '2d028029-4090-fe00-c658-7c90d2327126');
INSERT INTO inriver_gm.products VALUES ('70', '{"Items": [{"EntityId": 701, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N701"}, "EntityTypeId": "Item"}], "EntityId": 70, "Attributes": {"ProductId": "P70"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.630229+00', 'GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl', false, 17, '2a8dc577-28e7-be3f-e515-1e310b16e2ab');
INSERT INTO inriver_gm.products VALUES ('80', '{"Items": [{"EntityId": 801, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N801"}, "EntityTypeId": "Item"}], "EntityId": 80, "Attributes": {"ProductId": "P80"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:42.780171+00', 'GEM/archive/ecommerce_1_20260426120000_001.jsonl', false, 18, '53fe4dc6-733f-a941-afff-491114843452');
INSERT INTO inriver_gm.products VALUES ('82', '{"Items": [{"EntityId": 821, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N821"}, "EntityTypeId": "Item"}], "EntityId": 82, "Attributes": {"ProductId": "P82"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:42.806458+00', 'GEM/archive/ecommerce_1_20260427120000_001.jsonl', false, 19, '4285d374-e3be-070b-929d-b17312e45bf2');
INSERT INTO inriver_gm.products VALUES ('81', '{"Items": [{"EntityId": 811, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N811"}, "EntityTypeId": "Item"}], "EntityId": 81, "Attributes": {"ProductId": "P81"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}', '2027-01-04 15:55:40.526197+00', 'GEM/archive/ecommerce_1_20260427120000_001.jsonl', false, 19, 'd8789364-016a-4fcc-ceec-b73707bc0b9e');
INSERT INTO inriver_gm.prunes VALUES ('2026-04-01 02:00:00');
INSERT INTO inriver_gm.quarantine VALUES (1, 2, 'GEM/CHANNEL/ChannelStructure_20260401000000_001.jsonl', 1, '500', 'its type is ''Channel'', and only Product and ChannelNode are loaded; an Item must come inside its Product', '\x7b22456e746974794964223a203530302c2022456e74697479547970654964223a20224368616e6e656c222c202241747472696275746573223a207b224368616e6e656c4e616d65223a2022576562227d7d');
INSERT INTO inriver_gm.quarantine VALUES (2, 3, 'GEM/CHANNEL/ChannelStructure_20260402000000_001.ndjson', 1, '500', 'its type is ''Channel'', and only Product and ChannelNode are loaded; an Item must come inside its Product', '\x7b22456e746974794964223a203530302c2022456e74697479547970654964223a20224368616e6e656c222c202241747472696275746573223a207b224368616e6e656c4e616d65223a2022576562227d7d');
INSERT INTO inriver_gm.quarantine VALUES (3, 5, 'GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl', 3, '5', 'it is not JSON, or is cut off (Unterminated string starting at: character 72)', '\x7b22456e746974794964223a20352c2022456e74697479547970654964223a202250726f64756374222c202241747472696275746573223a207b2250726f647563744964223a2022503130');
INSERT INTO inriver_gm.quarantine VALUES (4, 15, 'GEM/PRODUCT/ecommerce_1_20260428120000_001.jsonl', 1, '70', 'it is not JSON, or is cut off (Unterminated string starting at: character 46)', '\x7b22456e746974794964223a2037302c202241747472696275746573223a207b2250726f647563744964223a20225037');
INSERT INTO inriver_gm.record_bodies VALUES ('c0797708-2b18-8353-367f-cd017cbb40c4', '{"Items": [{"EntityId": 901, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N901"}, "EntityTypeId": "Item"}], "EntityId": 90, "Attributes": {"ProductId": "P90"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('60dc8b65-53db-c195-5895-984b4a0854dd', '{"EntityId": 501, "Resources": [], "Attributes": {"ChannelNodeID": "100_1", "ChannelNodeName": {"en": "Parts", "es": "Piezas", "fr-CA": "Pièces"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "TargetEntityId": 502, "TargetEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('d9339f89-4db1-d175-88e9-27dd33b7acf3', '{"EntityId": 502, "Resources": [], "Attributes": {"ChannelNodeID": "100_2", "ChannelNodeName": {"en": "Capacitors"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "TargetEntityId": 1, "TargetEntityTypeId": "Product"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('f7379a7b-5c40-6c50-b4e5-a02064007c7b', '{"EntityId": 503, "Resources": [], "Attributes": {"ChannelNodeID": "100_3", "ChannelNodeName": {"en": "Equipment"}, "ChannelNodeActiveInEcommerce": true}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "TargetEntityId": 504, "TargetEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('7eba5346-f95a-6457-cb58-4313db0f166c', '{"EntityId": 504, "Resources": [], "Attributes": {"ChannelNodeID": "100_4", "ChannelNodeName": {"en": "Condensers, Split"}, "ChannelNodeActiveInEcommerce": true, "ChannelNodeActiveinEcommerceGM": false}, "FieldSetId": null, "EntityTypeId": "ChannelNode", "InboundLinks": [{"LinkTypeId": "ChannelNodeChannelNodes", "SourceEntityId": 503, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('aee4127a-1e4a-a2ee-2e79-4839b3354a5a', '{"EntityId": 599, "Attributes": {"ChannelNodeID": "OLD", "ChannelNodeName": {"en": "Old"}}, "EntityTypeId": "ChannelNode", "InboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('76721434-e37f-1b3a-d161-2398170ae425', '{"Items": [{"EntityId": 11, "Resources": [{"EntityId": 902, "Attributes": {"ResourceTitle": "Front", "ResourceFilename": "rc-35.jpg", "ResourceMIMEType": "image/jpeg", "ResourceResourceType": "normal"}, "EntityTypeId": "Resource"}], "Attributes": {"ItemUPCCode": "012345678905", "ItemVoltage": "370", "ItemCapacitance": 35.0, "ItemItemQuantity": 1, "ItemCountryofOrigin": {"keys": ["US", "MX"], "values": ["United States", "Mexico"]}, "ItemLegacyPIMItemNo": "1400000000011", "ItemItemQuantityType": {"key": "EA", "value": "EA"}, "ItemManufacturerItemNo": "RC-35"}, "FieldSetId": "ItemCapacitors", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}, {"EntityId": 12, "Resources": [], "Attributes": {"ItemVoltage": "440", "ItemCapacitance": 7.5, "ItemMainSupplier": "Contoso Electric", "ItemLegacyPIMItemNo": "1400000000012", "ItemManufacturerItemNo": "RC-7.5"}, "FieldSetId": "ItemCapacitors", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}, {"EntityId": 13, "Resources": [], "Attributes": {"ItemCapacitance": 80, "ItemLegacyPIMItemNo": "1400000000013", "ItemManufacturerItemNo": "RC-80"}, "FieldSetId": "ItemCapacitors", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}], "EntityId": 1, "Resources": [{"EntityId": 901, "Attributes": {"ResourceTitle": "Data sheet", "ResourceFilename": "capacitor-datasheet.pdf", "ResourceMIMEType": "application/pdf", "ResourceResourceType": "cl"}, "EntityTypeId": "Resource"}], "Attributes": {"ProductId": "P1001", "ProductMainSupplier": "Northwind Supply", "ProductShortDescription": {"en": "Run capacitor", "es": "Capacitor de marcha", "fr-CA": "Condensateur de marche"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('991fc734-3339-4d74-764a-da992c48ba8a', '{"Items": [{"EntityId": 21, "Resources": [], "Attributes": {"ItemVoltage": "208/230", "ItemEnergyStar": false, "ItemCapacitance": 45, "ItemLegacyPIMItemNo": "1400000000021", "ItemManufacturerItemNo": "CU-36", "ItemMinimumTemperature": "-40 °F", "ItemSupplierLongDescriptionEN": "Line set 3/8\" x 3/4\", flared.\nManual in C:\\temp\\"}, "FieldSetId": "ItemCondensers", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ItemAccessory", "TargetEntityId": 1, "TargetEntityTypeId": "Product"}, {"LinkTypeId": "ItemSubstitute", "TargetEntityId": 31, "TargetEntityTypeId": "Item"}]}], "EntityId": 2, "Resources": [], "Attributes": {"ProductId": "P1002", "ProductShortDescription": {"en": "3 ton condenser"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 504, "SourceEntityTypeId": "ChannelNode"}, {"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 503, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('9da13a93-a4db-d961-836a-a41fea9592dc', '{"Items": [{"EntityId": 31, "Resources": [], "Attributes": {"ItemLegacyPIMItemNo": "1400000000031"}, "FieldSetId": "ItemCondensers", "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": []}], "EntityId": 3, "Resources": [], "Attributes": {"ProductId": "P1003", "ProductShortDescription": {"en": "Discontinued condenser"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 504, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('6ea22ee7-8a23-2121-85a7-276464f7915d', '{"Deleted": true, "EntityId": 9, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('0b110feb-44dc-0c5b-d894-7a40a7d4d6d0', '{"Items": [{"EntityId": 11, "Attributes": {"ItemVoltage": "370/440"}}, {"EntityId": 12, "Attributes": {"ItemVoltage": null}}, {"Deleted": true, "EntityId": 13, "EntityTypeId": "Item"}], "EntityId": 1, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('f4e274b1-d959-fcf7-4acf-07d891f1a5f0', '{"EntityId": 2, "Attributes": {"ProductShortDescription": {"en": "Superseded two days later"}}, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('41749fa8-96f5-b189-c846-b0ea1ccefd4d', '{"Deleted": true, "EntityId": 3, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('3dc20d55-37c3-43da-e0ae-be8ead864ecb', '{"EntityId": 2, "Attributes": {"ProductShortDescription": {"en": "3 ton condenser, R-454B", "es": "Condensador de 3 toneladas"}}, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('651425d7-8459-f390-f20d-5e90cfe9db88', '{"Items": [{"EntityId": 41, "Resources": [], "Attributes": {"ItemWarrantyYears": 0, "ItemItemQuantityType": "CS", "ItemManufacturerItemNo": "KIT-1"}, "FieldSetId": null, "EntityTypeId": "Item", "InboundLinks": [], "OutboundLinks": [{"LinkTypeId": "ItemBundle", "TargetEntityId": 21, "TargetEntityTypeId": "Item"}, {"LinkTypeId": "ItemBundle", "TargetEntityId": 11, "TargetEntityTypeId": "Item"}]}], "EntityId": 4, "Resources": [], "Attributes": {"ProductId": "P1004", "ProductShortDescription": {"en": "Condenser start kit"}}, "FieldSetId": null, "EntityTypeId": "Product", "InboundLinks": [{"LinkTypeId": "ChannelNodeProduct", "SourceEntityId": 501, "SourceEntityTypeId": "ChannelNode"}], "OutboundLinks": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('2e6877be-c0a1-7f4b-f515-db00fb142d13', '{"Name": {"stringMap": {"en": "Voltage"}}, "DataType": "String", "SortOrder": 150, "AttributeId": "ItemVoltage", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCapacitors", "Name": {"stringMap": {"en": "Capacitors"}}}, {"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('dd6a7415-9ec2-d892-f08f-be9dc49dcf9b', '{"Items": [{"EntityId": 610, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N610"}, "EntityTypeId": "Item"}, {"EntityId": 611, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N611"}, "EntityTypeId": "Item"}, {"EntityId": 612, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N612"}, "EntityTypeId": "Item"}], "EntityId": 61, "Attributes": {"ProductId": "P61"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('c54f57c0-2850-c5ee-5372-d49ff08f2520', '{"Items": [{"EntityId": 620, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N620"}, "EntityTypeId": "Item"}], "EntityId": 62, "Attributes": {"ProductId": "P62"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('f1ec1cf1-084f-888f-b45f-0d609a61e2fe', '{"Items": [{"EntityId": 611, "Attributes": {"ItemVoltage": "230", "ItemLegacyPIMItemNo": "N611"}, "EntityTypeId": "Item"}, {"EntityId": 612, "Attributes": {"ItemVoltage": "230", "ItemLegacyPIMItemNo": "N612"}, "EntityTypeId": "Item"}], "EntityId": 62, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('727dc127-1838-12c1-a71d-126622eea571', '{"Items": [{"Deleted": true, "EntityId": 611, "EntityTypeId": "Item"}], "EntityId": 62, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('c49045f9-98b8-0099-6891-4f305a38c2cb', '{"Items": [{"EntityId": 701, "Attributes": {"ItemVoltage": "460", "ItemLegacyPIMItemNo": "N701"}, "EntityTypeId": "Item"}], "EntityId": 70, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('8c0850fe-124c-9153-725a-f76f64b28d05', '{"Items": [{"EntityId": 801, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N801"}, "EntityTypeId": "Item"}], "EntityId": 80, "Attributes": {"ProductId": "P80"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('34a19ecc-4cf0-2f3b-766d-9a04b735f1a1', '{"Items": [{"EntityId": 811, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N811"}, "EntityTypeId": "Item"}], "EntityId": 81, "Attributes": {"ProductId": "P81"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('35067bbc-7f4f-0a86-f621-14657c0955b3', '{"Items": [{"EntityId": 821, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N821"}, "EntityTypeId": "Item"}], "EntityId": 82, "Attributes": {"ProductId": "P82"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('cd7410e6-ff4c-19d6-b3e1-60c939ecf1b4', '{"Items": [], "EntityId": 83, "Attributes": {"ProductId": "P83"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('f00ff5c5-df4a-ee5b-8314-7c28a9f0d9d5', '{"Items": [], "EntityId": 70, "Attributes": {"ProductMainSupplier": "Acme"}, "EntityTypeId": "Product"}');
INSERT INTO inriver_gm.record_bodies VALUES ('71eee56e-649c-3b0f-b5a5-7d7888a9e637', '{"Name": {"stringMap": {"en": "Node ID"}}, "DataType": "String", "SortOrder": 10, "AttributeId": "ChannelNodeID", "EntityTypeId": "ChannelNode", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('df83fb6e-8f65-f508-0e70-95e147bfeade', '{"Name": {"stringMap": {"en": "Name"}}, "DataType": "LocaleString", "SortOrder": 20, "AttributeId": "ChannelNodeName", "EntityTypeId": "ChannelNode", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('933dd180-e663-e4ce-58d9-b0864cf8c7c5', '{"Name": {"stringMap": {"en": "Product ID"}}, "DataType": "String", "SortOrder": 30, "AttributeId": "ProductId", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('cd7b4024-b01e-0501-d4b3-aa9b10364b0c', '{"Name": {"stringMap": {"en": "Short Description", "es": "Descripción corta", "fr-CA": "Description courte"}}, "DataType": "LocaleString", "SortOrder": 40, "AttributeId": "ProductShortDescription", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('e251a714-d29f-4a66-fa2a-e532b0631fea', '{"Name": {"stringMap": {"en": "Product Supplier"}}, "DataType": "String", "SortOrder": 50, "AttributeId": "ProductMainSupplier", "EntityTypeId": "Product", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('18df2605-c10f-7637-47ed-d6e4eaf43d89', '{"Name": {"stringMap": {"en": "Legacy PIM Item No"}}, "DataType": "String", "SortOrder": 60, "AttributeId": "ItemLegacyPIMItemNo", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('9515a61f-5076-9c0b-5d2c-a4fd661d9454', '{"Name": {"stringMap": {"en": "Manufacturer Item No"}}, "DataType": "String", "SortOrder": 70, "AttributeId": "ItemManufacturerItemNo", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('2b09726c-37d3-fddb-2b85-4a26555e064e', '{"Name": {"stringMap": {"en": "Main Supplier"}}, "DataType": "String", "SortOrder": 80, "AttributeId": "ItemMainSupplier", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('3447a52d-c236-2f70-4785-6dd73713d46e', '{"Name": {"stringMap": {"en": "UPC"}}, "DataType": "String", "SortOrder": 90, "AttributeId": "ItemUPCCode", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('2faa5bcf-e9bc-c9e5-d126-fa9a0b33d4c9', '{"Name": {"stringMap": {"en": "Supplier Long Description"}}, "DataType": "String", "SortOrder": 100, "AttributeId": "ItemSupplierLongDescriptionEN", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('fea78852-f3d2-6adc-5133-d7518c868053', '{"Name": {"stringMap": {"en": "Quantity"}}, "DataType": "Integer", "SortOrder": 110, "AttributeId": "ItemItemQuantity", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('ecf6ea09-af5a-ebf4-7b2f-b73b08fd761f', '{"Name": {"stringMap": {"en": "Quantity Type"}}, "DataType": "CVLString", "SortOrder": 120, "AttributeId": "ItemItemQuantityType", "EntityTypeId": "Item", "IsMultiValue": false, "AllowedValues": {"CS": "Case", "EA": "Each"}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('73b231cf-932f-eee7-0221-49a877710352', '{"Name": {"stringMap": {"en": "Country of Origin", "es": "País de origen", "fr-CA": "Pays d''origine"}}, "DataType": "CVLString", "SortOrder": 130, "AttributeId": "ItemCountryofOrigin", "EntityTypeId": "Item", "IsMultiValue": true, "AllowedValues": {"CA": "Canada", "MX": "Mexico", "US": "United States"}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('311ddfe7-7acb-8d41-e7ca-116256d24865', '{"Name": {"stringMap": {"en": "Capacitance (µF)"}}, "DataType": "Double", "SortOrder": 140, "AttributeId": "ItemCapacitance", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCapacitors", "Name": {"stringMap": {"en": "Capacitors"}}}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('bc1a2b55-0584-10cf-b389-f098983a4a2e', '{"Name": {"stringMap": {"en": "Minimum Temperature"}}, "DataType": "String", "SortOrder": 160, "AttributeId": "ItemMinimumTemperature", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('90f2c63c-9383-23be-7e2e-7b378460d92c', '{"Name": {"stringMap": {"en": "Energy Star"}}, "DataType": "Boolean", "SortOrder": 170, "AttributeId": "ItemEnergyStar", "EntityTypeId": "Item", "AllowedValues": {}, "AvailableFieldsets": [{"Id": "ItemCondensers", "Name": {"stringMap": {"en": "Condensers"}}}]}');
INSERT INTO inriver_gm.record_bodies VALUES ('282e1931-c3d6-2eda-7a49-473b2f39c26a', '{"Name": {"stringMap": {"en": "File Name"}}, "DataType": "String", "SortOrder": 180, "AttributeId": "ResourceFilename", "EntityTypeId": "Resource", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('65f88958-1f23-b318-a2dc-eecd781d78c3', '{"Name": {"stringMap": {"en": "Type"}}, "DataType": "String", "SortOrder": 190, "AttributeId": "ResourceResourceType", "EntityTypeId": "Resource", "AllowedValues": {}, "AvailableFieldsets": []}');
INSERT INTO inriver_gm.record_bodies VALUES ('058a26e3-62ee-1ca8-5d0f-240dc1aa3af1', '{"Items": [{"EntityId": 701, "Attributes": {"ItemVoltage": "115", "ItemLegacyPIMItemNo": "N701"}, "EntityTypeId": "Item"}], "EntityId": 70, "Attributes": {"ProductId": "P70"}, "EntityTypeId": "Product", "InboundLinks": [{"SourceEntityId": 502, "SourceEntityTypeId": "ChannelNode"}]}');
INSERT INTO inriver_gm.records VALUES ('2026-03-01 12:00:00+00', 'c0797708-2b18-8353-367f-cd017cbb40c4', 8, 0, 1, 282, false, true, 'products', '90');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 00:00:00+00', '60dc8b65-53db-c195-5895-984b4a0854dd', 2, 0, 2, 379, false, true, 'channel_nodes', '501');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 00:00:00+00', 'd9339f89-4db1-d175-88e9-27dd33b7acf3', 2, 1, 3, 337, false, true, 'channel_nodes', '502');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 00:00:00+00', 'f7379a7b-5c40-6c50-b4e5-a02064007c7b', 2, 2, 4, 347, false, true, 'channel_nodes', '503');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 00:00:00+00', '7eba5346-f95a-6457-cb58-4313db0f166c', 2, 3, 5, 396, false, true, 'channel_nodes', '504');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 00:00:00+00', 'aee4127a-1e4a-a2ee-2e79-4839b3354a5a', 2, 4, 6, 142, false, true, 'channel_nodes', '599');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 02:00:00+00', '76721434-e37f-1b3a-d161-2398170ae425', 6, 0, 1, 1840, false, true, 'products', '1');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 02:00:00+00', '991fc734-3339-4d74-764a-da992c48ba8a', 6, 1, 2, 1012, false, true, 'products', '2');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 02:00:00+00', '9da13a93-a4db-d961-836a-a41fea9592dc', 7, 0, 1, 514, false, true, 'products', '3');
INSERT INTO inriver_gm.records VALUES ('2026-04-01 02:00:00+00', '6ea22ee7-8a23-2121-85a7-276464f7915d', 7, 1, 2, 59, true, true, 'products', '9');
INSERT INTO inriver_gm.records VALUES ('2026-04-02 00:00:00+00', '60dc8b65-53db-c195-5895-984b4a0854dd', 3, 0, 2, 379, false, true, 'channel_nodes', '501');
INSERT INTO inriver_gm.records VALUES ('2026-04-02 00:00:00+00', 'd9339f89-4db1-d175-88e9-27dd33b7acf3', 3, 1, 3, 337, false, true, 'channel_nodes', '502');
INSERT INTO inriver_gm.records VALUES ('2026-04-02 00:00:00+00', 'f7379a7b-5c40-6c50-b4e5-a02064007c7b', 3, 2, 4, 347, false, true, 'channel_nodes', '503');
INSERT INTO inriver_gm.records VALUES ('2026-04-02 00:00:00+00', '7eba5346-f95a-6457-cb58-4313db0f166c', 3, 3, 5, 396, false, true, 'channel_nodes', '504');
INSERT INTO inriver_gm.records VALUES ('2026-04-13 22:11:43+00', '0b110feb-44dc-0c5b-d894-7a40a7d4d6d0', 5, 0, 1, 207, false, false, 'products', '1');
INSERT INTO inriver_gm.records VALUES ('2026-04-13 22:11:43+00', 'f4e274b1-d959-fcf7-4acf-07d891f1a5f0', 5, 1, 2, 122, false, true, 'products', '2');
INSERT INTO inriver_gm.records VALUES ('2026-04-13 22:11:43+00', '41749fa8-96f5-b189-c846-b0ea1ccefd4d', 5, 2, 4, 54, true, true, 'products', '3');
INSERT INTO inriver_gm.records VALUES ('2026-04-15 12:21:59.45+00', '3dc20d55-37c3-43da-e0ae-be8ead864ecb', 4, 0, 1, 156, false, true, 'products', '2');
INSERT INTO inriver_gm.records VALUES ('2026-04-15 12:21:59.45+00', '651425d7-8459-f390-f20d-5e90cfe9db88', 4, 1, 2, 710, false, true, 'products', '4');
INSERT INTO inriver_gm.records VALUES ('2026-04-21 12:00:00+00', 'dd6a7415-9ec2-d892-f08f-be9dc49dcf9b', 9, 0, 1, 506, false, true, 'products', '61');
INSERT INTO inriver_gm.records VALUES ('2026-04-21 12:00:00+00', 'c54f57c0-2850-c5ee-5372-d49ff08f2520', 9, 1, 2, 282, false, true, 'products', '62');
INSERT INTO inriver_gm.records VALUES ('2026-04-22 12:00:00+00', 'f1ec1cf1-084f-888f-b45f-0d609a61e2fe', 10, 0, 1, 278, false, true, 'products', '62');
INSERT INTO inriver_gm.records VALUES ('2026-04-23 12:00:00+00', '727dc127-1838-12c1-a71d-126622eea571', 11, 0, 1, 114, false, false, 'products', '62');
INSERT INTO inriver_gm.records VALUES ('2026-04-25 12:00:00+00', 'c49045f9-98b8-0099-6891-4f305a38c2cb', 12, 0, 1, 166, false, true, 'products', '70');
INSERT INTO inriver_gm.records VALUES ('2026-04-26 12:00:00+00', '8c0850fe-124c-9153-725a-f76f64b28d05', 13, 0, 1, 282, false, true, 'products', '80');
INSERT INTO inriver_gm.records VALUES ('2026-04-27 12:00:00+00', '34a19ecc-4cf0-2f3b-766d-9a04b735f1a1', 14, 0, 1, 282, false, true, 'products', '81');
INSERT INTO inriver_gm.records VALUES ('2026-04-27 12:00:00+00', '35067bbc-7f4f-0a86-f621-14657c0955b3', 14, 1, 2, 282, false, true, 'products', '82');
INSERT INTO inriver_gm.records VALUES ('2026-04-28 12:00:00+00', 'cd7410e6-ff4c-19d6-b3e1-60c939ecf1b4', 15, 0, 2, 172, false, true, 'products', '83');
INSERT INTO inriver_gm.records VALUES ('2026-04-29 12:00:00+00', 'f00ff5c5-df4a-ee5b-8314-7c28a9f0d9d5', 16, 0, 1, 103, false, true, 'products', '70');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '71eee56e-649c-3b0f-b5a5-7d7888a9e637', 1, 0, 1, 176, false, true, 'attribute_file', 'ChannelNodeID');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'df83fb6e-8f65-f508-0e70-95e147bfeade', 1, 1, 1, 181, false, true, 'attribute_file', 'ChannelNodeName');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '933dd180-e663-e4ce-58d9-b0864cf8c7c5', 1, 2, 2, 171, false, true, 'attribute_file', 'ProductId');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'cd7b4024-b01e-0501-d4b3-aa9b10364b0c', 1, 3, 2, 253, false, true, 'attribute_file', 'ProductShortDescription');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'e251a714-d29f-4a66-fa2a-e532b0631fea', 1, 4, 2, 187, false, true, 'attribute_file', 'ProductMainSupplier');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '18df2605-c10f-7637-47ed-d6e4eaf43d89', 1, 5, 3, 186, false, true, 'attribute_file', 'ItemLegacyPIMItemNo');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '9515a61f-5076-9c0b-5d2c-a4fd661d9454', 1, 6, 3, 191, false, true, 'attribute_file', 'ItemManufacturerItemNo');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '2b09726c-37d3-fddb-2b85-4a26555e064e', 1, 7, 3, 178, false, true, 'attribute_file', 'ItemMainSupplier');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '3447a52d-c236-2f70-4785-6dd73713d46e', 1, 8, 3, 163, false, true, 'attribute_file', 'ItemUPCCode');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '2faa5bcf-e9bc-c9e5-d126-fa9a0b33d4c9', 1, 9, 3, 204, false, true, 'attribute_file', 'ItemSupplierLongDescriptionEN');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'fea78852-f3d2-6adc-5133-d7518c868053', 1, 10, 3, 175, false, true, 'attribute_file', 'ItemItemQuantity');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'ecf6ea09-af5a-ebf4-7b2f-b73b08fd761f', 1, 11, 3, 230, false, true, 'attribute_file', 'ItemItemQuantityType');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '73b231cf-932f-eee7-0221-49a877710352', 1, 12, 3, 305, false, true, 'attribute_file', 'ItemCountryofOrigin');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '311ddfe7-7acb-8d41-e7ca-116256d24865', 1, 13, 3, 246, false, true, 'attribute_file', 'ItemCapacitance');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '2e6877be-c0a1-7f4b-f515-db00fb142d13', 1, 14, 3, 297, false, true, 'attribute_file', 'ItemVoltage');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', 'bc1a2b55-0584-10cf-b389-f098983a4a2e', 1, 15, 3, 255, false, true, 'attribute_file', 'ItemMinimumTemperature');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '90f2c63c-9383-23be-7e2e-7b378460d92c', 1, 16, 3, 240, false, true, 'attribute_file', 'ItemEnergyStar');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '282e1931-c3d6-2eda-7a49-473b2f39c26a', 1, 17, 4, 179, false, true, 'attribute_file', 'ResourceFilename');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:40:28.85763+00', '65f88958-1f23-b318-a2dc-eecd781d78c3', 1, 18, 4, 178, false, true, 'attribute_file', 'ResourceResourceType');
INSERT INTO inriver_gm.records VALUES ('2027-01-04 15:55:39.679274+00', '058a26e3-62ee-1ca8-5d0f-240dc1aa3af1', 17, 0, 1, 282, false, true, 'products', '70');
INSERT INTO inriver_gm.records VALUES ('2026-04-26 12:00:00+00', '8c0850fe-124c-9153-725a-f76f64b28d05', 18, 0, 1, 282, false, true, 'products', '80');
INSERT INTO inriver_gm.records VALUES ('2026-04-27 12:00:00+00', '34a19ecc-4cf0-2f3b-766d-9a04b735f1a1', 19, 0, 1, 282, false, true, 'products', '81');
INSERT INTO inriver_gm.records VALUES ('2026-04-27 12:00:00+00', '35067bbc-7f4f-0a86-f621-14657c0955b3', 19, 1, 2, 282, false, true, 'products', '82');
INSERT INTO inriver_gm.runs VALUES ('2027-01-04T155540.676375Z', '2027-01-04 15:55:40.678915+00', 'published', '@WORKSPACE@/out/_runs/gm/2027-01-04T155540.676375Z', NULL, '{"files": {"items.csv": {"rows": 13, "bytes": 756, "sha256": "3bc3980265b69c50177db9d25ec3d1fde71b5eebdb38a4c34b5cb3736f9efc14", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "ProductId", "computed": null}, {"name": "StructureID", "computed": "structure_id"}, {"name": "Short_Description", "computed": null}, {"name": "Long_Description", "computed": null}, {"name": "Manufacturer", "computed": null}, {"name": "Manufacturer_Item#", "computed": null}, {"name": "Main_Supplier", "computed": null}, {"name": "UPC", "computed": null}, {"name": "EAN", "computed": null}, {"name": "GTIN", "computed": null}, {"name": "ID_Source", "computed": "id_source"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "items.csv"}, "media.csv": {"rows": 3, "bytes": 253, "sha256": "441ca788e5e2b16027894cac0f176ca5893f9a429581f110c5d94475a283e271", "columns": [{"name": "Item_Product", "computed": "item_number"}, {"name": "File_Name", "computed": "file_name"}, {"name": "Image_Type", "computed": null}, {"name": "Title", "computed": null}, {"name": "MIME_Type", "computed": null}, {"name": "Sequence", "computed": "sequence"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "media.csv"}, "bundles.csv": {"rows": 2, "bytes": 76, "sha256": "464d15790199f65d113f6e74cbf9860064ebeecb54a9b9bbb7c23fb9ebe9eb7b", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Component_Item#", "computed": "target_number"}, {"name": "Sequence", "computed": "sequence"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "bundles.csv"}, "purpose.csv": {"rows": 0, "bytes": 21, "sha256": "b09cd10a5e514ccd9a07c2a68077184fd4d9c5742a1d1ccd4d622968d29f7e1a", "columns": [{"name": "AttributeID", "computed": "attribute_id"}, {"name": "Purpose", "computed": "purpose"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "purpose.csv"}, "category.csv": {"rows": 5, "bytes": 239, "sha256": "e001ecf7d442e9bcdbd8406578f3efa4fc9d9977ddf20ea4758e9a3f3f10ad9e", "columns": [{"name": "Structure_ID", "computed": "category_id"}, {"name": "Structure_Name", "computed": null}, {"name": "Parent_Structure_ID", "computed": "parent_id"}, {"name": "Structure_Name_es", "computed": null}, {"name": "Structure_Name_fr-CA", "computed": null}, {"name": "Active", "computed": null}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "category.csv"}, "attributes.csv": {"rows": 15, "bytes": 1003, "sha256": "c61582a0cba595ec6caeae536dad4b97cbbb73f9a361ddd046234f66d8a19547", "columns": [{"name": "AttributeID", "computed": "attribute_id"}, {"name": "AttributeName", "computed": "attribute_name"}, {"name": "AttributeDataType", "computed": "data_type"}, {"name": "AttributeName_es", "computed": "attribute_name"}, {"name": "AttributeName_fr-CA", "computed": "attribute_name"}, {"name": "Multi_Value", "computed": "multi_value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "attributes.csv"}, "references.csv": {"rows": 2, "bytes": 125, "sha256": "df2a48a3628125c4c7da73ca9feaffcb6e9571b1c2b28c40f492c10ed93b6d05", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Reference_Type", "computed": "link_type"}, {"name": "Referenced_Item#", "computed": "target_number"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "references.csv"}, "structures.csv": {"rows": 2, "bytes": 81, "sha256": "6c46ec956091bd093cd80b91c8c48bd6579bc7f9e20f3964b301c3a0e6ae96f7", "columns": [{"name": "StructureID", "computed": "structure_id"}, {"name": "StructureName", "computed": "structure_name"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "structures.csv"}, "attributemap.csv": {"rows": 5, "bytes": 214, "sha256": "26bd413407fe2308834959b696d3ed6e9854039ae0a109a80a267eecca30f2c0", "columns": [{"name": "StructureID", "computed": "structure_id"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Sort_Order", "computed": "sort_order"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "attributemap.csv"}, "itemdataflex.csv": {"rows": 13, "bytes": 339, "sha256": "01eafc845cfd10ac1ae9ac1669b6610965c1299c97eca3b277232d0f6740e24e", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Business_Unit", "computed": "business_unit"}, {"name": "Company_Item#", "computed": null}, {"name": "Quantity", "computed": null}, {"name": "Unit", "computed": null}, {"name": "Structure_IDs", "computed": "category_ids"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "itemdataflex.csv"}, "Item_free_attributes.csv": {"rows": 53, "bytes": 2974, "sha256": "7260488e80815b0179fdb1beb07883f3d1944c59cfef28f508bd3ac9c3b22cef", "columns": [{"name": "Item_Product#", "computed": "item_number"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Attribute_Name", "computed": "attribute_name"}, {"name": "Sequence", "computed": "sequence"}, {"name": "Default_Value", "computed": "value"}, {"name": "Value_es", "computed": "value"}, {"name": "Value_fr-CA", "computed": "value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "Item_free_attributes.csv"}, "item_structure_features.csv": {"rows": 6, "bytes": 517, "sha256": "cfc9e278c1d522979f2ba566bfb9aa06f554d14d971f49fd9f8137b7b6db7bf3", "columns": [{"name": "Item_Product#", "computed": "item_number"}, {"name": "StructureID", "computed": "structure_id"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Attribute_Name", "computed": "attribute_name"}, {"name": "Sequence", "computed": "sequence"}, {"name": "Default_Value", "computed": "value"}, {"name": "Value_es", "computed": "value"}, {"name": "Value_fr-CA", "computed": "value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "item_structure_features.csv"}}, "holds": [], "items": {"added": 13, "total": 13, "changed": 0, "removed": 0}, "run_id": "2027-01-04T155540.676375Z", "outcome": "published", "findings": {"undefined_attribute": 1, "link_target_not_live": 1, "product_without_items": 1, "item_under_two_products": 1}, "is_shadow": false, "newest_file": "GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl", "generated_at": "2027-01-04T15:55:40.693942Z", "business_unit": "gm", "compared_with": null, "files_not_loaded": [], "item_number_changes": [], "item_numbers_changed": 0, "files_not_loaded_count": 0}', '\x78016b5b9c99523c7791a1e12243a34546868b4c0c179b191a0031903602d1468bcd0d0c175b803050ccc2c870b1a581e1f2bcd2dca4d4a2e2b96b0d4d0c60c0d010856784cc33325ce2196462b8c40f68388800b18cc02ca3257e400b96f8016d00122009a01d4bfc8096ac4cce484dce2e2ecd2d9e7b9e81818199d1a22b02c46014ef735e0b62303d64c9750731580ced2edf014b6d92f23d0866e46727309c7bd3fc9b0fccd37d15230b6644cdf19f0066b46cd5910131980a159e1f058bccba250f96620a9f7364ef9a8cc4e2f8e4c492d4f4fca2cab98791c12aa870666af1d4a5860606f18660d2084c1a834993c5fe3e2ecb8b524b328b52531a00165678fe', '@WORKSPACE@/out/gm', '2027-01-04 15:55:40.719754+00', NULL, false);
INSERT INTO inriver_gm.runs VALUES ('2027-01-04T155542.862252Z', '2027-01-04 15:55:42.862937+00', 'published', '@WORKSPACE@/out/_runs/gm/2027-01-04T155542.862252Z', NULL, '{"files": {"items.csv": {"rows": 12, "bytes": 732, "sha256": "43775dae4b19609419b3da03e7f36f75b63ffcba29668a09212954914dcb364f", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "ProductId", "computed": null}, {"name": "StructureID", "computed": "structure_id"}, {"name": "Short_Description", "computed": null}, {"name": "Long_Description", "computed": null}, {"name": "Manufacturer", "computed": null}, {"name": "Manufacturer_Item#", "computed": null}, {"name": "Main_Supplier", "computed": null}, {"name": "Barcode", "computed": null}, {"name": "EAN", "computed": null}, {"name": "GTIN", "computed": null}, {"name": "ID_Source", "computed": "id_source"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "items.csv"}, "media.csv": {"rows": 3, "bytes": 253, "sha256": "441ca788e5e2b16027894cac0f176ca5893f9a429581f110c5d94475a283e271", "columns": [{"name": "Item_Product", "computed": "item_number"}, {"name": "File_Name", "computed": "file_name"}, {"name": "Image_Type", "computed": null}, {"name": "Title", "computed": null}, {"name": "MIME_Type", "computed": null}, {"name": "Sequence", "computed": "sequence"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "media.csv"}, "bundles.csv": {"rows": 2, "bytes": 76, "sha256": "464d15790199f65d113f6e74cbf9860064ebeecb54a9b9bbb7c23fb9ebe9eb7b", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Component_Item#", "computed": "target_number"}, {"name": "Sequence", "computed": "sequence"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "bundles.csv"}, "purpose.csv": {"rows": 1, "bytes": 40, "sha256": "76f16faafde5b78cefb16d764acf1b729979d33ace890fd24db63b49648a5cc4", "columns": [{"name": "AttributeID", "computed": "attribute_id"}, {"name": "Purpose", "computed": "purpose"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "purpose.csv"}, "category.csv": {"rows": 5, "bytes": 239, "sha256": "e001ecf7d442e9bcdbd8406578f3efa4fc9d9977ddf20ea4758e9a3f3f10ad9e", "columns": [{"name": "Structure_ID", "computed": "category_id"}, {"name": "Structure_Name", "computed": null}, {"name": "Parent_Structure_ID", "computed": "parent_id"}, {"name": "Structure_Name_es", "computed": null}, {"name": "Structure_Name_fr-CA", "computed": null}, {"name": "Active", "computed": null}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "category.csv"}, "attributes.csv": {"rows": 15, "bytes": 1003, "sha256": "c61582a0cba595ec6caeae536dad4b97cbbb73f9a361ddd046234f66d8a19547", "columns": [{"name": "AttributeID", "computed": "attribute_id"}, {"name": "AttributeName", "computed": "attribute_name"}, {"name": "AttributeDataType", "computed": "data_type"}, {"name": "AttributeName_es", "computed": "attribute_name"}, {"name": "AttributeName_fr-CA", "computed": "attribute_name"}, {"name": "Multi_Value", "computed": "multi_value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "attributes.csv"}, "references.csv": {"rows": 2, "bytes": 125, "sha256": "df2a48a3628125c4c7da73ca9feaffcb6e9571b1c2b28c40f492c10ed93b6d05", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Reference_Type", "computed": "link_type"}, {"name": "Referenced_Item#", "computed": "target_number"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "references.csv"}, "structures.csv": {"rows": 2, "bytes": 81, "sha256": "6c46ec956091bd093cd80b91c8c48bd6579bc7f9e20f3964b301c3a0e6ae96f7", "columns": [{"name": "StructureID", "computed": "structure_id"}, {"name": "StructureName", "computed": "structure_name"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "structures.csv"}, "attributemap.csv": {"rows": 5, "bytes": 214, "sha256": "26bd413407fe2308834959b696d3ed6e9854039ae0a109a80a267eecca30f2c0", "columns": [{"name": "StructureID", "computed": "structure_id"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Sort_Order", "computed": "sort_order"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "attributemap.csv"}, "itemdataflex.csv": {"rows": 12, "bytes": 379, "sha256": "a94c9b2fadf981bb554b440e19144ec570102778d56fe219b376f749f83eac7f", "columns": [{"name": "Item#", "computed": "item_number"}, {"name": "Business_Unit", "computed": "business_unit"}, {"name": "Company_Item#", "computed": null}, {"name": "Quantity", "computed": null}, {"name": "Unit", "computed": null}, {"name": "Structure_IDs", "computed": "category_ids"}, {"name": "Voltage", "computed": null}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "itemdataflex.csv"}, "Item_free_attributes.csv": {"rows": 50, "bytes": 2851, "sha256": "1e0c29a82cd5e62399a5b575d1ad6e92ad38573a4a8fcef1b0cbfdde72ac89b0", "columns": [{"name": "Item_Product#", "computed": "item_number"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Attribute_Name", "computed": "attribute_name"}, {"name": "Sequence", "computed": "sequence"}, {"name": "Default_Value", "computed": "value"}, {"name": "Value_es", "computed": "value"}, {"name": "Value_fr-CA", "computed": "value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "Item_free_attributes.csv"}, "item_structure_features.csv": {"rows": 6, "bytes": 517, "sha256": "cfc9e278c1d522979f2ba566bfb9aa06f554d14d971f49fd9f8137b7b6db7bf3", "columns": [{"name": "Item_Product#", "computed": "item_number"}, {"name": "StructureID", "computed": "structure_id"}, {"name": "AttributeID", "computed": "attribute_id"}, {"name": "Attribute_Name", "computed": "attribute_name"}, {"name": "Sequence", "computed": "sequence"}, {"name": "Default_Value", "computed": "value"}, {"name": "Value_es", "computed": "value"}, {"name": "Value_fr-CA", "computed": "value"}], "dialect": {"bom": false, "quoting": "minimal", "encoding": "utf-8", "delimiter": ",", "line_ending": "crlf", "quote_character": "\""}, "csv_name": "item_structure_features.csv"}}, "holds": [], "items": {"added": 0, "total": 12, "changed": 12, "removed": 1}, "run_id": "2027-01-04T155542.862252Z", "outcome": "published", "findings": {"undefined_attribute": 1, "link_target_not_live": 1, "product_without_items": 1, "item_under_two_products": 1}, "is_shadow": false, "newest_file": "GEM/PRODUCT/ecommerce_1_full_20260420_001.jsonl", "generated_at": "2027-01-04T15:55:42.884460Z", "business_unit": "gm", "compared_with": "2027-01-04T155540.676375Z", "files_not_loaded": [], "item_number_changes": [], "item_numbers_changed": 0, "files_not_loaded_count": 0}', '\x78016b5b9c99523c6791a1e12243a34546868b4c0c179b191a0031903602d1468bcd0d0c175b803050ccc2c870795e696e526a51f19cb586260630606888c23342e619192ef10c32315ce2073418448058466096d1123fa0e14bfc80a603099004d0fc95c919a9c9d9c5a5b9c573ce33303030f7b99f4f3cf74953c70ac463d29dfbe63f5878f6a5204bb048cd960b5a200623d3260b4e3083c36669fdb91f09e25bc0bcf92f22ebc18cedf9cbbe80184ce521bb2f8045a4de154d5f9391581c9f9c58929a9e5f5439e73012580515cd4c2d9ebad4d0c020de104c1a8149633069b2d8dfc76579516a4966516a4ae3624b903f800400ca8d781b', '@WORKSPACE@/out/gm', '2027-01-04 15:55:42.932345+00', NULL, false);
INSERT INTO inriver_gm.schema_migrations VALUES ('0001_accumulator', '2027-01-04 15:55:40.089295+00');
INSERT INTO inriver_gm.schema_migrations VALUES ('0002_configuration', '2027-01-04 15:55:40.089295+00');
INSERT INTO inriver_gm.schema_migrations VALUES ('0003_runs', '2027-01-04 15:55:40.089295+00');
INSERT INTO inriver_gm.settings VALUES (1, 'delta_mode', 'patch', 'patch keeps what a delta record leaves out; replace drops it.');
INSERT INTO inriver_gm.settings VALUES (2, 'stamp_time_zone', 'UTC', 'The zone of the stamps in file names, such as America/New_York.');
INSERT INTO inriver_gm.settings VALUES (3, 'item_number_fields', 'ItemLegacyPIMItemNo', 'Item# is the first of these that the item itself has.');
INSERT INTO inriver_gm.settings VALUES (4, 'category_id_fields', 'ChannelNodeID', 'A category''s id is the first of these that its node has.');
INSERT INTO inriver_gm.settings VALUES (5, 'media_file_fields', 'ResourceFilename', 'A file name is the first of these that its resource has.');
INSERT INTO inriver_gm.settings VALUES (6, 'bundle_link_types', 'ItemBundle, ProductBundle', 'These links go to bundles.csv, and others to references.csv.');
INSERT INTO inriver_gm.settings VALUES (7, 'ignored_link_types', 'ProductItem', 'These links go to neither file.');
INSERT INTO inriver_gm.settings VALUES (8, 'encoding', 'utf-8', 'Such as utf-8, cp1252 or utf-16-le.');
INSERT INTO inriver_gm.settings VALUES (9, 'bom', 'false', 'true starts each file with a byte order mark; false does not.');
INSERT INTO inriver_gm.settings VALUES (10, 'delimiter', ',', 'One punctuation mark, or tab.');
INSERT INTO inriver_gm.settings VALUES (11, 'quote_character', '"', 'One punctuation mark, other than the delimiter.');
INSERT INTO inriver_gm.settings VALUES (12, 'quoting', 'minimal', 'minimal quotes the cells that need it; all quotes every cell.');
INSERT INTO inriver_gm.settings VALUES (13, 'line_ending', 'crlf', 'crlf or lf.');
INSERT INTO inriver_gm.settings VALUES (15, 'hold_categories_gone_percent', '10', 'Hold a run if over this share of the category ids is gone, 0 to 100.');
INSERT INTO inriver_gm.settings VALUES (16, 'hold_items_uncategorised_percent', '5', 'Hold a run if over this share of the items lost all categories, 0 to 100.');
INSERT INTO inriver_gm.settings VALUES (17, 'hold_rows_lost_percent', '20', 'Hold a run if a file lost over this share of its rows, 0 to 100.');
INSERT INTO inriver_gm.settings VALUES (18, 'hold_above_rows', '10', 'Each of those limits applies only when more than this many rows are concerned.');
INSERT INTO inriver_gm.settings VALUES (19, 'all_units', '', 'For the target all: the units that it is built from.');
INSERT INTO inriver_gm.settings VALUES (20, 'all_configuration_unit', '', 'For the target all: the unit whose configuration it uses.');
INSERT INTO inriver_gm.settings VALUES (14, 'hold_items_gone_percent', '7', 'Hold a run if over this share of the Item#s is gone, 0 to 100.');
INSERT INTO inriver_gm.unit_state VALUES (true, '2027-01-04 15:55:40.089295+00', 'patch', 'UTC', '', NULL);
SELECT pg_catalog.setval('inriver_gm.csv_template_config_id_seq', 64, true);
SELECT pg_catalog.setval('inriver_gm.decorator_data_id_seq', 1, true);
SELECT pg_catalog.setval('inriver_gm.field_mapping_id_seq', 1, true);
SELECT pg_catalog.setval('inriver_gm.file_processing_events_id_seq', 41, true);
SELECT pg_catalog.setval('inriver_gm.files_id_seq', 19, true);
SELECT pg_catalog.setval('inriver_gm.quarantine_id_seq', 4, true);
SELECT pg_catalog.setval('inriver_gm.settings_id_seq', 20, true);
ALTER TABLE ONLY inriver_gm.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (problem);
ALTER TABLE ONLY inriver_gm.attribute_file
    ADD CONSTRAINT attribute_file_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.channel_nodes
    ADD CONSTRAINT channel_nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.csv_template_config
    ADD CONSTRAINT csv_template_config_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.decorator_data
    ADD CONSTRAINT decorator_data_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.exclusions
    ADD CONSTRAINT exclusions_pkey PRIMARY KEY (file_id, entity_id);
ALTER TABLE ONLY inriver_gm.field_mapping
    ADD CONSTRAINT field_mapping_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.file_processing_events
    ADD CONSTRAINT file_processing_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.files
    ADD CONSTRAINT files_key_version_key UNIQUE (key, version);
ALTER TABLE ONLY inriver_gm.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.prunes
    ADD CONSTRAINT prunes_pkey PRIMARY KEY (name_stamp);
ALTER TABLE ONLY inriver_gm.quarantine
    ADD CONSTRAINT quarantine_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.record_bodies
    ADD CONSTRAINT record_bodies_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY inriver_gm.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY inriver_gm.settings
    ADD CONSTRAINT settings_name_key UNIQUE (name);
ALTER TABLE ONLY inriver_gm.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY inriver_gm.unit_state
    ADD CONSTRAINT unit_state_pkey PRIMARY KEY (is_only_row);
CREATE INDEX attribute_file_source_file_idx ON inriver_gm.attribute_file USING btree (source_file);
CREATE INDEX attribute_file_updated_at_idx ON inriver_gm.attribute_file USING btree (updated_at);
CREATE INDEX channel_nodes_source_file_idx ON inriver_gm.channel_nodes USING btree (source_file);
CREATE INDEX channel_nodes_updated_at_idx ON inriver_gm.channel_nodes USING btree (updated_at);
CREATE INDEX file_processing_events_event_time_idx ON inriver_gm.file_processing_events USING btree (event_time);
CREATE INDEX file_processing_events_file_id_idx ON inriver_gm.file_processing_events USING btree (file_id);
CREATE INDEX file_processing_events_replay_date_idx ON inriver_gm.file_processing_events USING btree (replay_date);
CREATE INDEX files_entity_type_modified_at_idx ON inriver_gm.files USING btree (entity_type, modified_at);
CREATE INDEX files_event_id_idx ON inriver_gm.files USING btree (event_id);
CREATE INDEX files_listing_stamp_idx ON inriver_gm.files USING btree (listing, stamp) WHERE (listing IS NOT NULL);
CREATE INDEX files_name_stamp_idx ON inriver_gm.files USING btree (name_stamp) WHERE (kind = 'snapshot'::text);
CREATE INDEX files_stamp_idx ON inriver_gm.files USING btree (stamp);
CREATE INDEX files_status_idx ON inriver_gm.files USING btree (status) WHERE (status <> 'loaded'::text);
CREATE UNIQUE INDEX one_publication ON inriver_gm.runs USING btree (status) WHERE (status = 'publishing'::text);
CREATE INDEX products_source_file_idx ON inriver_gm.products USING btree (source_file);
CREATE INDEX products_updated_at_idx ON inriver_gm.products USING btree (updated_at);
CREATE INDEX quarantine_file_id_idx ON inriver_gm.quarantine USING btree (file_id);
CREATE INDEX records_entity_id_stamp_idx ON inriver_gm.records USING btree (entity_id, stamp);
CREATE INDEX records_file_id_idx ON inriver_gm.records USING btree (file_id);
CREATE INDEX runs_published_at_idx ON inriver_gm.runs USING btree (published_at);
CREATE INDEX runs_started_at_idx ON inriver_gm.runs USING btree (started_at);
CREATE TRIGGER keep_event_columns BEFORE UPDATE ON inriver_gm.file_processing_events FOR EACH ROW EXECUTE FUNCTION inriver_gm.refuse_event_change();
CREATE TRIGGER keep_events BEFORE DELETE OR TRUNCATE ON inriver_gm.file_processing_events FOR EACH STATEMENT EXECUTE FUNCTION inriver_gm.refuse_event_change();
ALTER TABLE ONLY inriver_gm.exclusions
    ADD CONSTRAINT exclusions_file_id_fkey FOREIGN KEY (file_id) REFERENCES inriver_gm.files(id);
ALTER TABLE ONLY inriver_gm.file_processing_events
    ADD CONSTRAINT file_processing_events_file_id_fkey FOREIGN KEY (file_id) REFERENCES inriver_gm.files(id);
ALTER TABLE ONLY inriver_gm.quarantine
    ADD CONSTRAINT quarantine_file_id_fkey FOREIGN KEY (file_id) REFERENCES inriver_gm.files(id);
