# Pinot, an S3 server that holds a small Delta table, and a mirror of that table. Nothing is kept
# when it stops. The keys are made up.
#
#   docker compose -f docker/compose.yaml up --build

x-pinot: &pinot
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      JAR: ${LAKESYNC_JAR:-distribution/target/lakesync/plugin/pinot-lakesync.jar}
  environment:
    JAVA_OPTS: -Xms256m -Xmx1g -Dpinot.admin.system.exit=false
  depends_on:
    controller:
      condition: service_healthy

# Tables may name key files only in this folder, unless LAKESYNC_ALLOWED_FOLDERS lists others.
x-keys: &keys
  - ./sample/keys:/etc/pinot/secrets:ro

x-patience: &patience
  interval: 5s
  retries: 60

services:
  s3:
    image: andrewgaul/s3proxy:3.3.0
    environment:
      JCLOUDS_PROVIDER: transient
      S3PROXY_ENDPOINT: http://0.0.0.0:8080
      S3PROXY_AUTHORIZATION: aws-v2-or-v4
      S3PROXY_IDENTITY: sample
      S3PROXY_CREDENTIAL: sample-secret

  # Fills the bucket, then ends.
  upload:
    image: amazon/aws-cli:2.22.35
    environment:
      AWS_ACCESS_KEY_ID: sample
      AWS_SECRET_ACCESS_KEY: sample-secret
      AWS_DEFAULT_REGION: us-east-1
      AWS_EC2_METADATA_DISABLED: "true"
      AWS_ENDPOINT_URL: http://s3:8080
      AWS_MAX_ATTEMPTS: "10"
    volumes:
      - ./sample:/sample:ro
    entrypoint: [sh, -c, "aws s3 mb s3://sales && aws s3 sync /sample/orders s3://sales/orders"]
    depends_on: [s3]

  zookeeper:
    image: zookeeper:3.9.3

  controller:
    <<: *pinot
    command: >-
      StartController -zkAddress zookeeper:2181 -controllerHost controller
      -configOverride controller.task.scheduler.enabled=true
    volumes: *keys
    ports: ["127.0.0.1:9000:9000"]
    healthcheck:
      <<: *patience
      test: wget -q -O /dev/null http://controller:9000/health
    depends_on: [zookeeper]

  broker:
    <<: *pinot
    command: >-
      StartBroker -zkAddress zookeeper:2181 -brokerHost broker
      -configOverrides pinot.broker.query.enable.null.handling=true
    healthcheck:
      <<: *patience
      test: wget -q -O /dev/null http://broker:8099/health

  # The two overrides turn masks on. They need Pinot 1.3 or newer.
  server:
    <<: *pinot
    command: >-
      StartServer -zkAddress zookeeper:2181 -serverHost server
      -configOverride pinot.server.instance.table.data.manager.provider.class=io.lakesync.server.MaskingTableDataManagerProvider
      -configOverride pinot.server.query.executor.plan.maker.class=io.lakesync.server.MaskingPlanMaker
    healthcheck:
      <<: *patience
      test: wget -q -O /dev/null http://server:8097/health

  minion:
    <<: *pinot
    command: StartMinion -zkAddress zookeeper:2181 -minionHost minion
    volumes: *keys

  # Creates the Pinot table, then ends.
  mirror:
    <<: *pinot
    command: >-
      AddTable -controllerHost controller -exec
      -schemaFile /sample/orders.schema.json -tableConfigFile /sample/orders.table.json
    volumes:
      - ./sample:/sample:ro
    depends_on:
      upload:
        condition: service_completed_successfully
      broker:
        condition: service_healthy
      server:
        condition: service_healthy
