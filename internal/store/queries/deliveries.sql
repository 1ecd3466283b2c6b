-- name: GetDelivery :one
SELECT event, received_at FROM deliveries WHERE guid = $1;

-- name: InsertDeliveries :execrows
INSERT INTO deliveries (guid, body_digest, event)
SELECT unnest(@guids::text[]), unnest(@digests::bytea[]), unnest(@events::bytea[])
ON CONFLICT DO NOTHING;
